#include "client/rules/fetch.h"

#include <fmt/format.h>

#include <future>

#include "client/http/http.h"
#include "client/rules/cache.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace skipbook {
namespace {

using namespace std::chrono_literals;
using State = SourcedRules::State;

constexpr std::chrono::seconds oldest_usable = 7 * 24h;

std::string describe_age(std::chrono::seconds age) {
  if (age < 2min) return counted(age.count(), "second");
  if (age < 2h) return counted(age / 1min, "minute");
  return age < 48h ? counted(age / 1h, "hour") : counted(age / 24h, "day");
}

class Fetch {
 public:
  explicit Fetch(const Settings& settings)
      : settings_(&settings), server_(settings.source), cache_(settings.cache_dir) {}

  SourcedRules run() {
    const bool pinned = !settings_->revision.empty();
    cached_ = cache_.find(url(pinned));
    // A revision never changes, so a copy of it needs no confirming.
    if (pinned) {
      if (auto snapshot = usable_copy()) return current(std::move(*snapshot));
    }
    if (!settings_->required && cache_.is_stalled(server_.shown(), settings_->timeout)) {
      return fall_back("it timed out within the last minute");
    }
    // The server nearly always confirms the copy, so that is read while it is being asked.
    const std::string etag = cached_ ? cached_->etag : "";
    auto copy = std::async([this] { return usable_copy(); });
    HttpAnswer answer = ask(etag);
    std::optional<Snapshot> confirmed = copy.get();
    if (answer.status == 304 && !etag.empty()) {
      if (confirmed && cached_) {
        if (answer.stale_age) return take_stale({cached_->etag, cached_->body, *answer.stale_age});
        if (cached_->age > 1min) cache_.store(url(pinned), cached_->etag, cached_->body);
        return current(std::move(*confirmed));
      }
      answer = ask("");  // the copy was damaged
    }
    if (answer.status == 404 && answer.error_member("code") == "unknown_revision") {
      throw InputError(fmt::format("{} has no revision {}; its /revisions lists those it has",
                                   server_.shown(), settings_->revision));
    }
    if (answer.status != 200) {
      const bool names_route = answer.status == 404 && server_.shown().ends_with("/skips");
      return fall_back(names_route ? "HTTP 404; leave /skips out of the source" : answer.problem());
    }
    try {
      Snapshot snapshot = read(answer.body);
      if (answer.stale_age && !pinned)
        return take_stale({answer.etag, answer.body, *answer.stale_age});
      cache_.store(url(pinned), answer.etag, answer.body);
      return current(std::move(snapshot));
    } catch (const InputError& error) {
      return fall_back(error.what());
    }
  }

 private:
  ServerUrl::Parameters parameters(bool pinned) const {
    ServerUrl::Parameters parameters;
    if (!settings_->project.empty()) parameters.emplace_back("project", settings_->project);
    if (pinned) parameters.emplace_back("revision", settings_->revision);
    return parameters;
  }

  std::string url(bool pinned) const { return server_.to("/skips", parameters(pinned)); }

  HttpAnswer ask(const std::string& etag) {
    const auto start = std::chrono::steady_clock::now();
    HttpRequest request{.route = "/skips",
                        .parameters = parameters(!settings_->revision.empty()),
                        .token = settings_->token,
                        .timeout = std::max(settings_->timeout - spent_, 1ms),
                        .max_answer_bytes = max_snapshot_bytes};
    if (!etag.empty()) request.headers.push_back("If-None-Match: " + etag);
    if (settings_->required) request.headers.emplace_back("Cache-Control: no-cache");
    HttpAnswer answer = send(server_, request);
    spent_ +=
        std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    // A quick failure costs the next process nothing, so it may see the server come back at once.
    const bool reached = (answer.status == 200 || answer.status == 304) && !answer.stale_age;
    if (!reached && spent_ >= settings_->timeout / 2) {
      cache_.mark_stalled(server_.shown(), settings_->timeout);
    } else {
      cache_.clear_stalled(server_.shown());
    }
    return answer;
  }

  // A cache in between could hand over the answer to another question.
  Snapshot read(std::string_view body) const {
    Snapshot snapshot = parse_snapshot(body, "the answer");
    const auto stated = snapshot.query.stated();
    if ((!stated.empty() && stated != parameters(false)) ||
        (!settings_->revision.empty() && snapshot.rule_set.revision != settings_->revision)) {
      throw InputError("the answer is for another query or revision");
    }
    return snapshot;
  }

  // Forgets a copy that is no good.
  std::optional<Snapshot> usable_copy() {
    try {
      if (cached_) return read(cached_->body);
    } catch (const InputError&) {
      cached_.reset();
    }
    return std::nullopt;
  }

  SourcedRules current(Snapshot snapshot) const {
    return {.state = State::current, .snapshot = std::move(snapshot), .origin = server_.shown()};
  }

  // A stale answer confirms nothing. It only competes with our own copy for being the last good.
  SourcedRules take_stale(CachedAnswer theirs) {
    if (!usable_copy() || !cached_ || theirs.age < cached_->age) {
      cache_.store(url(false), theirs.etag, theirs.body, theirs.age);
      cached_ = std::move(theirs);
    }
    return fall_back("a cache answered, but the server behind it did not");
  }

  SourcedRules fall_back(std::string_view cause) {
    if (!settings_->revision.empty()) {
      cached_ = cache_.find(url(false));  // the latest rules may be the very revision
      if (auto snapshot = usable_copy()) return current(std::move(*snapshot));
    }
    SourcedRules rules;
    rules.state = State::unavailable;
    rules.origin = server_.shown();
    rules.warning = fmt::format("cannot get rules from {} ({})", server_.shown(), cause);
    auto snapshot = usable_copy();
    if (!snapshot || !cached_ || settings_->required) return rules;
    if (cached_->age > oldest_usable) {
      rules.warning +=
          fmt::format(", and the last good ones are {} old", describe_age(cached_->age));
      return rules;
    }
    rules.state = State::stale;
    rules.snapshot = std::move(*snapshot);
    rules.warning +=
        fmt::format("; using the last good rules, confirmed {} ago", describe_age(cached_->age));
    return rules;
  }

  const Settings* settings_;
  ServerUrl server_;
  Cache cache_;
  std::optional<CachedAnswer> cached_;
  std::chrono::milliseconds spent_{};
};

}  // namespace

SourcedRules fetch_rules(const Settings& settings) { return Fetch(settings).run(); }

}  // namespace skipbook
