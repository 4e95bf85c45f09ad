// A bundled team is a function. Calling it each game gives fresh module state and keeps optimised code.

export const KIT_PARAMETER = '__gridsoccerKit';
export const FACTORY_HEAD = `(function (module, exports, console, Math, ${KIT_PARAMETER}) { "use strict";`;

/** The name by which stacks know a team's bundle. */
export const BUNDLE_NAME = 'gridsoccer-team.js';
