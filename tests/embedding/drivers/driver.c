#define _POSIX_C_SOURCE 200809L

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <jevbridge/json.h>

enum { most_runs = 64 };

static void must(jevbridge_error* error) {
  if (!error) return;
  fprintf(stderr, "%s\n", jevbridge_error_message(error));
  exit(1);
}

static long long microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static const char* text_at(const jevbridge_json* object, const char* key) {
  return jevbridge_json_string(jevbridge_json_member(object, key), NULL);
}

static jevbridge_json* parsed(char* text) {
  jevbridge_json* document;
  must(jevbridge_json_parse(text, &document));
  jevbridge_string_free(text);
  return document;
}

static jevbridge_json* result_of(jevbridge_run* run) {
  char* text;
  must(jevbridge_wait(run, -1, &text));
  jevbridge_run_free(run);
  return parsed(text);
}

static jevbridge_json* ask(jevbridge_engine* engine, const char* method, const char* params) {
  jevbridge_run* run;
  must(jevbridge_request(engine, method, params, &run));
  return result_of(run);
}

static jevbridge_run* start_in_session(jevbridge_engine* engine, const jevbridge_json* task) {
  char json[2048];
  snprintf(json, sizeof json, "{\"url\": \"%s\"}", text_at(task, "url"));
  jevbridge_json* opened = ask(engine, "session.open", json);
  const char* id = text_at(opened, "sessionId");

  snprintf(json, sizeof json, "{\"sessionId\": \"%s\"}", id);
  jevbridge_json* page = ask(engine, "session.observe", json);
  const jevbridge_json* field = jevbridge_json_item(jevbridge_json_member(page, "controls"), 0);

  char* quoted;
  const char* name = text_at(jevbridge_json_member(task, "values"), "name");
  must(jevbridge_json_quote(name, strlen(name), &quoted));
  snprintf(json, sizeof json,
           "{\"sessionId\": \"%s\", \"actions\": [{\"operation\": \"type\", \"ref\": \"%s\", "
           "\"text\": %s}]}",
           id, text_at(field, "ref"), quoted);
  jevbridge_string_free(quoted);
  jevbridge_json_free(ask(engine, "session.act", json));

  jevbridge_run* run;
  must(jevbridge_json_write(jevbridge_json_member(task, "goal"), &quoted));
  snprintf(json, sizeof json, "{\"sessionId\": \"%s\", \"goal\": %s}", id, quoted);
  must(jevbridge_run_task(engine, json, &run));
  jevbridge_string_free(quoted);
  jevbridge_json_free(page);
  jevbridge_json_free(opened);
  return run;
}

/* Reads the events as an event loop would, through the descriptor. */
static void attend(jevbridge_run* run, const char* caller) {
  struct pollfd ready = {.events = POLLIN};
  must(jevbridge_event_descriptor(run, &ready.fd));
  for (;;) {
    char* text;
    poll(&ready, 1, -1);
    must(jevbridge_next_event(run, 0, &text));
    if (!text) return;
    jevbridge_json* event = parsed(text);
    const jevbridge_json* approval = jevbridge_json_member(event, "approval");
    if (approval) {
      must(jevbridge_approve(run, text_at(approval, "approvalId"), !strcmp(caller, "approves")));
    }
    if (jevbridge_json_member(event, "entry") && strstr(caller, "cancels")) jevbridge_cancel(run);
    jevbridge_json_free(event);
  }
}

static void play(jevbridge_engine* engine, const char* caller, const jevbridge_json* tasks) {
  const long long began = microseconds();
  jevbridge_run* runs[most_runs];
  size_t count = 0;
  for (const jevbridge_json* task; (task = jevbridge_json_item(tasks, count)); ++count) {
    if (strstr(caller, "session")) {
      runs[count] = start_in_session(engine, task);
      continue;
    }
    char* json;
    must(jevbridge_json_write(task, &json));
    jevbridge_error* error = jevbridge_run_task(engine, json, &runs[count]);
    if (error) printf("%s %lld\n", jevbridge_error_kind(error), microseconds() - began);
    jevbridge_error_free(error);
    jevbridge_string_free(json);
  }
  for (size_t each = 0; each < count && runs[each]; ++each) {
    attend(runs[each], caller);
    jevbridge_json* outcome = result_of(runs[each]);
    printf("%s %lld\n", text_at(outcome, "status"), microseconds() - began);
    jevbridge_json_free(outcome);
  }
}

int main(int argc, char** argv) {
  static char script[1 << 20];
  FILE* file = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (!file || !fread(script, 1, sizeof script - 1, file)) return 2;
  fclose(file);

  jevbridge_json* entries;
  jevbridge_engine* engine;
  must(jevbridge_json_parse(script, &entries));
  must(jevbridge_engine_new(NULL, &engine));
  const jevbridge_json* entry;
  for (size_t each = 0; (entry = jevbridge_json_item(entries, each)); ++each) {
    play(engine, text_at(entry, "caller"), jevbridge_json_member(entry, "tasks"));
  }
  jevbridge_engine_free(engine);
  jevbridge_json_free(entries);
  return 0;
}
