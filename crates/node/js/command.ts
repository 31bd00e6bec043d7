#!/usr/bin/env node
/** The entry point of the `jigsvg` command that the npm package installs. */

import { addon } from "./native.js";

process.exitCode = addon.runCommand(process.argv.slice(2));
