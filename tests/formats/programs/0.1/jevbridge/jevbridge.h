/**
 * @file
 * libjevbridge: give it a URL and a goal, and it drives Chromium there.
 *
 * Everything crosses this interface as UTF-8 JSON; docs/api.md describes the objects.
 *
 *     jevbridge_engine* engine;
 *     jevbridge_run* run;
 *     char* outcome;
 *     jevbridge_engine_new("{}", &engine);
 *     jevbridge_run_task(engine, "{\"url\": \"...\", \"goal\": \"...\"}", &run);
 *     jevbridge_wait(run, -1, &outcome);
 *
 * Errors: a function that can fail returns an error that the caller owns, or NULL on success. On
 * failure its outputs are NULL.
 *
 * Ownership: strings passed in are copied before the call returns. Each handle and each string
 * passed out is freed once, with its own function; freeing NULL does nothing. Handles may be freed
 * in any order.
 *
 * Threads: any function may be called from any thread, also at the same time on one handle, except
 * that nothing may use a handle while or after it is freed. An engine works on one thread of its
 * own and never calls back. The library installs no signal handler and prints nothing.
 */
#ifndef JEVBRIDGE_JEVBRIDGE_H
#define JEVBRIDGE_JEVBRIDGE_H

#include <stdint.h>

/** Changes only when the interface breaks; JSON objects gain keys without it. */
#define JEVBRIDGE_ABI_VERSION 1

#if defined(__GNUC__)
#define JEVBRIDGE_API __attribute__((visibility("default")))
#else
#define JEVBRIDGE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Owns the browsers and sessions, and serves any number of runs at once. */
typedef struct jevbridge_engine jevbridge_engine;
/** A task or request under way, with its unread events and, at the end, its result. */
typedef struct jevbridge_run jevbridge_run;
/** Why a call failed. */
typedef struct jevbridge_error jevbridge_error;

/** The JEVBRIDGE_ABI_VERSION that the loaded library was built with. */
JEVBRIDGE_API uint32_t jevbridge_abi_version(void);

/** The release, such as "0.1.0". The string is static. */
JEVBRIDGE_API const char* jevbridge_version(void);

/**
 * Makes an engine from `options_json` (NULL for none), the environment as it is now, and the
 * user's config file. No browser starts until one is needed. The caller owns `*engine`.
 */
JEVBRIDGE_API jevbridge_error* jevbridge_engine_new(const char* options_json,
                                                    jevbridge_engine** engine);

/**
 * Cancels what is still running, closes the browsers and frees the engine. Blocks until that is
 * done. Its runs stay valid, and each holds its result.
 */
JEVBRIDGE_API void jevbridge_engine_free(jevbridge_engine* engine);

/**
 * Starts a task and returns at once. A task that cannot be understood is an error here; whatever
 * happens later is in its outcome. The caller owns `*run`.
 */
JEVBRIDGE_API jevbridge_error* jevbridge_run_task(jevbridge_engine* engine, const char* task_json,
                                                  jevbridge_run** run);

/**
 * Starts a request, such as "session.open", "session.observe", "session.act" or "doctor", and
 * returns at once. `params_json` may be NULL. The caller owns `*run`, which has events, approvals,
 * cancellation and a result just as a task does.
 */
JEVBRIDGE_API jevbridge_error* jevbridge_request(jevbridge_engine* engine, const char* method,
                                                 const char* params_json, jevbridge_run** run);

/**
 * Takes the oldest unread event, waiting up to `timeout_ms` (0 not at all, negative without limit).
 * `*event_json` is NULL if none came, and else the caller's. The last event has the type
 * "finished"; after it this returns NULL at once. Unread events never hold a run up.
 */
JEVBRIDGE_API jevbridge_error* jevbridge_next_event(jevbridge_run* run, int timeout_ms,
                                                    char** event_json);

/**
 * Gives a descriptor for event loops, readable while an event is unread and once the run has
 * finished. The run owns it: only poll it, and stop before freeing the run.
 */
JEVBRIDGE_API jevbridge_error* jevbridge_event_descriptor(jevbridge_run* run, int* descriptor);

/**
 * Waits up to `timeout_ms`, as above, for the result: a task's outcome or a request's answer.
 * `*result_json` is NULL while the run goes on, and else the caller's. A request that failed
 * returns its error; a task always has an outcome. May be called again, and reads no events.
 */
JEVBRIDGE_API jevbridge_error* jevbridge_wait(jevbridge_run* run, int timeout_ms,
                                              char** result_json);

/**
 * Answers the "approval" event with this id: nonzero approves, zero declines. An id that is
 * unknown, already answered or expired is an error, and approves nothing.
 */
JEVBRIDGE_API jevbridge_error* jevbridge_approve(jevbridge_run* run, const char* approval_id,
                                                 int approved);

/** Asks the run to stop, and returns at once. Harmless on NULL or on a finished run. */
JEVBRIDGE_API void jevbridge_cancel(jevbridge_run* run);

/** Frees the handle, cancelling the run if it has not finished. Does not block. */
JEVBRIDGE_API void jevbridge_run_free(jevbridge_run* run);

/** Frees a string that this library passed out. */
JEVBRIDGE_API void jevbridge_string_free(char* string);

/** "usage", "environment", "runtime", "timeout" or "cancelled". The string is static. */
JEVBRIDGE_API const char* jevbridge_error_kind(const jevbridge_error* error);

/** Names the cause. The string lives as long as `error`. */
JEVBRIDGE_API const char* jevbridge_error_message(const jevbridge_error* error);

/** Frees an error. */
JEVBRIDGE_API void jevbridge_error_free(jevbridge_error* error);

#ifdef __cplusplus
}
#endif

#endif
