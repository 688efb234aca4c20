// Builds native/, the addon with the library and its programs, so that a tarball needs no compiler.
"use strict";

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const native = path.join(__dirname, "native");
const headers = path.join(process.execPath, "../../include/node");

/** @param {string} command @param {string[]} args */
function run(command, args) {
  const env = { ...process.env, JEVBRIDGE_DEV_APT: "off" };
  // `npm pack` prints the tarball's name on stdout, and nothing else may.
  execFileSync(command, args, { env, stdio: ["ignore", 2, 2] });
}

if (!fs.existsSync(path.join(headers, "node_api.h"))) {
  throw new Error(`Node's headers are not in ${headers}; on Debian, install libnode-dev`);
}
fs.rmSync(native, { recursive: true, force: true });
run("bash", [path.join(__dirname, "../../dev"), "bundle", native]);
run("python3", ["-B", path.join(__dirname, "../types/generate.py"), "typescript"]);
const lib = path.join(native, "lib");
const linking =
  process.platform === "darwin"
    ? ["-undefined", "dynamic_lookup", "-Wl,-rpath,@loader_path/lib"]
    : // A worker that ends would otherwise unload the code of threads that are still ending.
      ["-s", "-Wl,-z,nodelete,-rpath,$ORIGIN/lib"];
// As make and Meson read it, CXX may have several words, such as "ccache c++".
const [compiler, ...flags] = (process.env.CXX || "c++").trim().split(/\s+/);
run(compiler, [
  ...flags,
  ...["-std=c++17", "-O1", "-Wall", "-Wextra", "-shared", "-fPIC", "-fvisibility=hidden"],
  ...["-pthread", "-I", path.join(native, "include"), "-idirafter", headers],
  ...[path.join(__dirname, "addon.cpp"), "-L", lib, "-ljevbridge", ...linking],
  ...["-o", path.join(native, "jevbridge.node")],
]);
for (const part of ["include", "lib/cmake", "lib/pkgconfig", "lib/libjevbridge.a"]) {
  fs.rmSync(path.join(native, part), { recursive: true, force: true });
}
