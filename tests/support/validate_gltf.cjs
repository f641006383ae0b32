// usage: node validate_gltf.cjs FILE.glb
// Prints each error that Khronos's validator finds, and then exits with 1. It exits with 77 if that is not installed.
"use strict";

let validator;
try {
  validator = require("gltf-validator");
} catch {
  process.exit(77);
}

validator.validateBytes(require("node:fs").readFileSync(process.argv[2])).then(({ issues }) => {
  for (const { severity, pointer, message } of issues.messages) {
    if (severity === 0) console.log(`${pointer}: ${message}`);
  }
  process.exitCode = issues.numErrors === 0 ? 0 : 1;
});
