// Answers the scripts in cli/completion from the commands' own declarations.
#include <fmt/core.h>

#include <algorithm>

#include "cli/command.h"
#include "cli/command_line.h"

namespace skipbook {
namespace {

class CompleteCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.add("words", words_, "What follows `skipbook`, up to and with the word being typed");
  }

  int run() override {
    if (words_.empty()) words_.emplace_back();
    // What follows `--` is another program's command line.
    if (std::find(words_.begin(), words_.end() - 1, "--") != words_.end() - 1) return exit_fine;
    for (const CommandInfo& command : registered_commands()) {
      if (words_.size() == 1) {
        if (!command.hidden) offer(command.name, command.summary);
      } else if (words_.front() == command.name) {
        offer_options(describe_options(command));
      }
    }
    return exit_fine;
  }

 private:
  void offer_options(const std::vector<OptionInfo>& options) const {
    const std::string& previous = words_[words_.size() - 2];
    for (const OptionInfo& option : options) {
      if (words_.back().starts_with('-')) {
        for (const std::string& name : option.names) offer(name, option.help);
      } else if (std::ranges::find(option.names, previous) != option.names.end()) {
        for (const std::string& choice : option.choices) offer(choice, "");
      }
    }
  }

  void offer(std::string_view word, std::string_view help) const {
    if (!word.starts_with(words_.back())) return;
    fmt::print("{}\t{}\n", word, help.substr(0, help.find('\n')));
  }

  std::vector<std::string> words_;
};

const Registration<CompleteCommand> registration({
    .name = "complete",
    .summary = "Print what a shell may offer next",
    .example = "skipbook complete -- serve --li",
    .hidden = true,
});

}  // namespace
}  // namespace skipbook
