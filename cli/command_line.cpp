#include "cli/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/command.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

// Command lines are indented; the remarks after an empty line are not.
std::string example_text(std::string_view example) {
  const std::string_view commands = example.substr(0, example.find("\n\n"));
  std::string text = "Example:";
  for (const auto line : split(commands, '\n')) text += fmt::format("\n  {}", line);
  return text.append(example.substr(commands.size()));
}

}  // namespace

Flag Flag::required() { return Flag(option_->required()); }
Flag Flag::not_empty() {
  return Flag(option_->check(
      [](const std::string& value) { return std::string(value.empty() ? "it is empty" : ""); }));
}
Flag Flag::shown_as(const std::string& placeholder) {
  return Flag(option_->type_name(placeholder));
}
Flag Flag::between(double least, double most) {
  // CLI11 asks only whether it is outside the range, which `nan` is not.
  option_->check([](const std::string& value) {
    return std::string(lowercase(value).find("nan") == std::string::npos ? "" : "it is no number");
  });
  return Flag(option_->check(CLI::Range(least, most).description("")));
}
Flag Flag::one_of(const std::vector<std::string>& choices) {
  return Flag(option_->check(CLI::IsMember(choices)));
}

Flag Flags::add(const std::string& name, bool& target, const std::string& help) {
  return Flag(app_->add_flag(name, target, help));
}
Flag Flags::add(const std::string& name, std::string& target, const std::string& help) {
  return Flag(app_->add_option(name, target, help)->capture_default_str());
}
Flag Flags::add(const std::string& name, std::vector<std::string>& target,
                const std::string& help) {
  return Flag(app_->add_option(name, target, help));
}
Flag Flags::add(const std::string& name, std::int64_t& target, const std::string& help) {
  return Flag(app_->add_option(name, target, help)->capture_default_str());
}
Flag Flags::add(const std::string& name, double& target, const std::string& help) {
  return Flag(app_->add_option(name, target, help)->capture_default_str());
}

// CLI11 would split a word such as `[a,b]`, so it sees none of them and only writes the help.
void Flags::add_command(std::vector<std::string>& target, const std::string& help) {
  command_ = &target;
  app_->add_option("command", help)
      ->type_name("-- BINARY [ARG...]")
      ->expected(1, -1)
      ->allow_extra_args()
      ->each([](const std::string& word) {
        throw InputError(fmt::format("put -- before {}", quote(word)));
      });
}

std::vector<OptionInfo> describe_options(const CommandInfo& info) {
  CLI::App app;
  Flags flags(app);
  const auto command = info.make();
  command->declare(flags);

  std::vector<OptionInfo> options;
  for (const CLI::Option* option : app.get_options()) {
    OptionInfo& described = options.emplace_back(OptionInfo{.help = option->get_description()});
    for (const auto& name : option->get_snames()) described.names.push_back("-" + name);
    for (const auto& name : option->get_lnames()) described.names.push_back("--" + name);
    // CLI11 gives out choices only as the help shows them: `TEXT:{json,yaml}`.
    const std::string type = option->get_type_name();
    if (const auto open = type.find(":{"); open != std::string::npos && type.ends_with('}')) {
      const std::string choices = type.substr(open + 2, type.size() - open - 3);
      for (const auto choice : split(choices, ',')) described.choices.emplace_back(choice);
    }
  }
  return options;
}

int run_command_line(int argc, char** argv) {
  CLI::App app("Test skips for GPU libraries, kept as reviewed data.", "skipbook");
  app.set_version_flag("--version", "skipbook " SKIPBOOK_VERSION);
  app.require_subcommand(1);

  auto& commands = registered_commands();
  std::ranges::sort(commands, {}, [](const auto& info) { return std::string_view(info.name); });
  const std::string_view wanted = argc > 1 ? argv[1] : "--help";
  std::unique_ptr<Command> command;
  std::vector<std::string_view> names;
  std::vector<std::string>* after_dashes = nullptr;
  for (const CommandInfo& info : commands) {
    CLI::App& part = *app.add_subcommand(info.name, info.summary);
    part.group(info.hidden ? "" : "Commands");
    if (!info.hidden) names.emplace_back(info.name);
    if (wanted != info.name) continue;
    part.footer(example_text(info.example));
    command = info.make();
    Flags flags(part);
    command->declare(flags);
    after_dashes = flags.command();
  }
  if (!command && !wanted.starts_with('-')) {
    throw InputError(
        fmt::format("unknown command {}; {}", quote(wanted), choice_hint(wanted, names)));
  }
  if (argc < 2) {
    fmt::print(stderr, "{}", app.help());
    return exit_bad_input;
  }
  char** const end = argv + argc;
  char** const dashes = after_dashes ? std::find(argv, end, std::string_view("--")) : end;
  if (dashes != end) after_dashes->assign(dashes + 1, end);
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_fine : exit_bad_input;
  }
  if (!command) throw InputError("the command must come first; see skipbook --help");
  if (after_dashes != nullptr && after_dashes->empty()) {
    throw InputError(fmt::format("name a test binary: skipbook {} -- BINARY [ARG...]", wanted));
  }
  return command->run();
}

}  // namespace skipbook
