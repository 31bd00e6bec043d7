#!/usr/bin/env node
/** The `jigsvg` command. */

import { addon } from "./native.js";

process.exitCode = addon.runCommand(process.argv.slice(2));
