// Builds native/, the addon beside the library, so that a packed tarball needs no compiler.
"use strict";

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const native = path.join(__dirname, "native");
const headers = path.join(process.execPath, "../../include/node");

/** @param {string} command @param {string[]} args */
function run(command, args) {
  const env = { ...process.env, JEVBRIDGE_DEV_APT: "off" };
  // `npm pack` prints the tarball's name on stdout, and nothing else may.
  execFileSync(command, args, { env, stdio: ["ignore", 2, 2] });
}

/** @param {string} prefix */
function build(prefix) {
  run("bash", [path.join(__dirname, "../../dev"), "bundle", prefix]);
  run("python3", ["-B", path.join(__dirname, "../types/generate.py"), "typescript"]);
  fs.rmSync(native, { recursive: true, force: true });
  fs.mkdirSync(native);
  for (const file of fs.readdirSync(prefix, { recursive: true, encoding: "utf8" })) {
    const name = path.basename(file);
    if (name.includes(".so.")) fs.copyFileSync(path.join(prefix, file), path.join(native, name));
  }
  run(process.env.CXX || "c++", [
    ...["-std=c++17", "-O1", "-Wall", "-Wextra", "-shared", "-fPIC", "-fvisibility=hidden"],
    ...["-pthread", "-I", path.join(prefix, "include"), "-idirafter", headers],
    ...[path.join(__dirname, "addon.cpp"), path.join(native, "libjevbridge.so.1")],
    // A worker that ends would otherwise unload the code of threads that are still ending.
    ...["-Wl,-z,nodelete,-rpath,$ORIGIN", "-o", path.join(native, "jevbridge.node")],
  ]);
}

if (!fs.existsSync(path.join(headers, "node_api.h"))) {
  throw new Error(`Node's headers are not in ${headers}; on Debian, install libnode-dev`);
}
const prefix = fs.mkdtempSync(path.join(os.tmpdir(), "jevbridge-"));
try {
  build(prefix);
} finally {
  fs.rmSync(prefix, { recursive: true });
}
