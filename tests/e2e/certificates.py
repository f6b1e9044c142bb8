"""TLS for servers on loopback."""

from pathlib import Path

from programs import run


def self_signed(folder: Path) -> tuple[Path, Path]:
    """Makes the folder, and in it a certificate for 127.0.0.1 and its key."""
    folder.mkdir()
    certificate, key = folder / "tls.crt", folder / "tls.key"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-out", certificate, "-keyout", key]
    run("openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1", *files)
    return certificate, key
