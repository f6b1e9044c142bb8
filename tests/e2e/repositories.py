"""Git repositories in the test's own folder, which the user's own settings do not reach."""

import os

from programs import run


def git(*arguments: object) -> str:
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    return run("git", *settings, *arguments, GIT_CONFIG_GLOBAL=os.devnull).stdout


def commit(*where: object) -> None:
    """Commits everything, on the branch `main` of a new repository if there is none.

    `where` is git's own options for a repository other than the current folder.
    """
    git(*where, "init", "--quiet", "--initial-branch=main")
    git(*where, "add", "--all")
    git(*where, "commit", "--quiet", "--allow-empty", "--message=Change")
