"use strict";

const { Engine, runTask } = require("./lib/engine.cjs");
const { JevbridgeError } = require("./lib/native.cjs");

// Node finds these names in this form, so `import` sees them too.
module.exports = { Engine, JevbridgeError, runTask };
