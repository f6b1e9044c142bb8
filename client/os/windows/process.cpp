#include "client/os/process.h"

#include <fmt/core.h>

#include <algorithm>
#include <cwchar>

#include "client/os/windows/command_line.h"
#include "core/base/text.h"
#include "plugin/windows/files.h"
#include "plugin/windows/job.h"
#include "plugin/windows/pipe.h"

namespace skipbook {
namespace {

struct IgnoringCase {
  bool operator()(const std::wstring& a, const std::wstring& b) const {
    return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
  }
};

std::wstring changed_environment(const EnvironmentChanges& changes) {
  std::map<std::wstring, std::wstring, IgnoringCase> entries;
  wchar_t* const ours = GetEnvironmentStringsW();
  for (const wchar_t* entry = ours; *entry != L'\0'; entry += std::wcslen(entry) + 1) {
    const std::wstring text = entry;
    entries.emplace(text.substr(0, text.find(L'=', 1)), text);  // a name may begin with `=`
  }
  FreeEnvironmentStringsW(ours);
  for (const auto& [name, value] : changes) {
    entries.erase(os::widen(name));
    if (value) entries.emplace(os::widen(name), os::widen(name + "=" + *value));
  }
  std::wstring block;
  for (const auto& [name, text] : entries) block += text + L'\0';
  return block + L'\0';
}

os::Handle open_file(const Redirect& to, bool reads) {
  const bool is_null = to.kind == Redirect::null;
  return os::own(CreateFileW(is_null ? L"NUL" : to.path.c_str(),
                             reads ? GENERIC_READ : GENERIC_WRITE,
                             FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                             reads || is_null ? OPEN_EXISTING : CREATE_ALWAYS, 0, nullptr));
}

bool is_batch_file(const std::string& program) {
  const std::string name = lowercase(program);
  return name.ends_with(".bat") || name.ends_with(".cmd");
}

// An exception that nothing caught, or Ctrl-C, leaves its NTSTATUS as the exit code.
bool is_fatal_status(DWORD code) { return code >> 28U == 0xC || code == STATUS_BREAKPOINT; }

std::string_view meaning_of(DWORD status) {
  switch (status) {
    case STATUS_ACCESS_VIOLATION:
      return " (access violation)";
    case STATUS_STACK_OVERFLOW:
      return " (stack overflow)";
    case STATUS_STACK_BUFFER_OVERRUN:
      return " (aborted)";
    case STATUS_DLL_NOT_FOUND:
      return " (a DLL is missing)";
    case STATUS_CONTROL_C_EXIT:
      return " (Ctrl-C)";
    default:
      return "";
  }
}

}  // namespace

std::string Exit::text() const {
  if (signal == 0) return fmt::format("exited with code {}", code);
  const auto status = static_cast<DWORD>(signal);
  return fmt::format("was ended by status 0x{:08X}{}", status, meaning_of(status));
}

struct Process::Native {
  std::array<os::Pipe, 2> pipes;
  os::Job job;
};

Process::Process(const ProcessSpec& spec)
    : native_(std::make_unique<Native>()), capture_limit_(spec.capture_limit) {
  if (is_batch_file(spec.command.at(0))) {
    cannot_start(spec, "a batch file would take parts of test names for commands; name the .exe");
  }
  std::vector<std::string> command = spec.command;
  // People name `tests.exe` here without a folder; `git` is never taken from here.
  const bool is_here = lowercase(command[0]).ends_with(".exe") && os::is_plain_file(command[0]);
  command[0] = is_here ? std::filesystem::absolute(command[0]).string() : os::locate(command[0]);
  if (command[0].empty()) cannot_start(spec, os::error_text(ERROR_FILE_NOT_FOUND));
  os::Job::Start how{.command_line = os::widen(command_line_for(command)),
                     .environment = changed_environment(spec.environment),
                     .own_group = spec.own_group};
  if (how.command_line.size() > longest_command_line) {
    cannot_start(spec, fmt::format("its command line is over Windows's limit of {} characters",
                                   longest_command_line));
  }
  const std::array redirects{&spec.input, &spec.output, &spec.errors};
  constexpr std::array standard{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  std::array<os::Handle, 3> opened;
  for (std::size_t i = 0; i < redirects.size(); ++i) {
    const Redirect& to = *redirects[i];
    if (to.kind == Redirect::inherit) {
      how.streams[i] = GetStdHandle(standard[i]);
      continue;
    }
    opened[i] = to.kind == Redirect::capture
                    ? native_->pipes.at(i - 1).open(os::Pipe::Way::from_child)
                    : open_file(to, i == 0);
    if (!opened[i]) cannot_start(spec, os::error_text(GetLastError()));
    how.streams[i] = opened[i].get();
  }
  if (const DWORD error = native_->job.start(std::move(how)))
    cannot_start(spec, os::error_text(error));
}

Process::~Process() = default;

bool Process::capture(std::chrono::milliseconds patience) {
  auto& pipes = native_->pipes;
  const auto take = [&] {
    bool got_some = false;
    for (std::size_t i = 0; i < pipes.size(); ++i) {
      const std::string_view piece = pipes[i].read();
      keep(i, piece);
      got_some = got_some || !piece.empty();
    }
    return got_some;
  };
  if (take()) return true;
  os::Pipe::wait(pipes[0], pipes[1], patience.count());
  return take();
}

std::optional<Exit> Process::poll_exit() const {
  if (WaitForSingleObject(native_->job.process(), 0) != WAIT_OBJECT_0) return std::nullopt;
  DWORD code = 1;
  GetExitCodeProcess(native_->job.process(), &code);
  return Exit{static_cast<int>(code), is_fatal_status(code) ? static_cast<int>(code) : 0};
}

void Process::send(int /*signal*/) const { kill(); }

void Process::kill() const { native_->job.kill(); }

}  // namespace skipbook
