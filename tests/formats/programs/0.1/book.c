/* Books a train on the demo site, and asks before paying.  Usage: book URL */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jevbridge/json.h>

static const char goal[] =
    "type \"Zurich\" into \"From\"; type \"Milan\" into \"To\"; click \"Search\";"
    "click \"Choose\" near \"09:33\"; type \"Ada\" into \"Passenger name\"; click \"Pay now\";"
    "expect \"Ticket booked\"";

static void must(jevbridge_error* error) {
  if (!error) return;
  fprintf(stderr, "%s\n", jevbridge_error_message(error));
  exit(2);
}

static const char* text_at(const jevbridge_json* object, const char* key) {
  return jevbridge_json_string(jevbridge_json_member(object, key), NULL);
}

static jevbridge_run* start(jevbridge_engine* engine, const char* url) {
  char* quoted_url;
  char* quoted_goal;
  must(jevbridge_json_quote(url, strlen(url), &quoted_url));
  must(jevbridge_json_quote(goal, strlen(goal), &quoted_goal));
  char task[8192];
  snprintf(task, sizeof task, "{\"url\": %s, \"goal\": %s, \"askApproval\": true}", quoted_url,
           quoted_goal);
  jevbridge_string_free(quoted_url);
  jevbridge_string_free(quoted_goal);

  jevbridge_run* run;
  must(jevbridge_run_task(engine, task, &run));
  return run;
}

static int agrees(const jevbridge_json* approval) {
  char answer[16];
  printf("Allow \"%s\"? [y/N] ", text_at(approval, "actionLabel"));
  fflush(stdout);
  return fgets(answer, sizeof answer, stdin) && strcmp(answer, "y\n") == 0;
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  jevbridge_engine* engine;
  must(jevbridge_engine_new(NULL, &engine));
  jevbridge_run* run = start(engine, argv[1]);

  int completed = 0;
  for (;;) {
    char* text;
    jevbridge_json* event;
    must(jevbridge_next_event(run, -1, &text));
    if (!text) break;
    must(jevbridge_json_parse(text, &event));
    jevbridge_string_free(text);

    const jevbridge_json* approval = jevbridge_json_member(event, "approval");
    const jevbridge_json* outcome = jevbridge_json_member(event, "result");
    if (approval) must(jevbridge_approve(run, text_at(approval, "approvalId"), agrees(approval)));
    if (outcome) {
      printf("%s: %s\n", text_at(outcome, "status"), text_at(outcome, "reason"));
      completed = strcmp(text_at(outcome, "status"), "completed") == 0;
    }
    jevbridge_json_free(event);
  }
  jevbridge_run_free(run);
  jevbridge_engine_free(engine);
  return !completed;
}
