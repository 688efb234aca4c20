/**
 * @file
 * Reads the library's JSON, and quotes text for it, for programs with no JSON library.
 *
 *     jevbridge_json* outcome;
 *     jevbridge_json_parse(outcome_json, &outcome);
 *     puts(jevbridge_json_string(jevbridge_json_member(outcome, "status"), NULL));
 *     jevbridge_json_free(outcome);
 *
 * The readers never fail: NULL, or a value of another type, reads as empty. What they return is
 * borrowed from the document, which any number of threads may read at once.
 */
#ifndef JEVBRIDGE_JSON_H
#define JEVBRIDGE_JSON_H

#include <stddef.h>

#include <jevbridge/jevbridge.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A JSON value. */
typedef struct jevbridge_json jevbridge_json;

/** Parses a document. The caller owns `*document`. */
JEVBRIDGE_API jevbridge_error* jevbridge_json_parse(const char* json, jevbridge_json** document);

/** Frees a document, and with it everything that was read from it. */
JEVBRIDGE_API void jevbridge_json_free(jevbridge_json* document);

/** An object's member; NULL if it is absent or null. */
JEVBRIDGE_API const jevbridge_json* jevbridge_json_member(const jevbridge_json* object,
                                                          const char* key);

/** An array's item, counted from 0; NULL past the end. */
JEVBRIDGE_API const jevbridge_json* jevbridge_json_item(const jevbridge_json* array, size_t index);

/** A string's text, never NULL. `size`, which may be NULL, receives its length in bytes. */
JEVBRIDGE_API const char* jevbridge_json_string(const jevbridge_json* value, size_t* size);

/** A number's value. True reads as 1. */
JEVBRIDGE_API double jevbridge_json_number(const jevbridge_json* value);

/** Writes a value as JSON. The caller frees `*json` with jevbridge_string_free. */
JEVBRIDGE_API jevbridge_error* jevbridge_json_write(const jevbridge_json* value, char** json);

/**
 * Writes `size` bytes of UTF-8 as a JSON string, quotes included, to put into a task. The caller
 * frees `*json` with jevbridge_string_free.
 */
JEVBRIDGE_API jevbridge_error* jevbridge_json_quote(const char* text, size_t size, char** json);

#ifdef __cplusplus
}
#endif

#endif
