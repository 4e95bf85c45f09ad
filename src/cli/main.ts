#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { LoadError, UsageError } from '../common/errors.ts';
import { manifest } from '../common/paths.ts';
import { describeSystemError, isSystemError } from '../common/system.ts';
import { ParamError } from '../game/params.ts';
import { printableLines } from '../game/text.ts';
import { COMMANDS } from './command-list.ts';
import { addExamples } from './options.ts';

const WRONG_CALL = 2;

const program = new Command('gridsoccer')
  .description('Grid soccer for teams of four programmed players who sense very little.')
  .version(manifest().version)
  .showHelpAfterError('(add --help for usage and examples)')
  .exitOverride();
for (const command of COMMANDS) program.addCommand(command.copyInheritedSettings(program));
addExamples(program, [
  'gridsoccer play',
  'gridsoccer new mine.ts',
  'gridsoccer play mine.ts cows',
  'gridsoccer compare mine.ts wall',
  'gridsoccer analyze mine.ts wall',
  'gridsoccer compare --help',
]);

// A reader such as `head` may leave early. The work is finished all the same, for the sake of what it saves.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE' && error.code !== 'EOF') throw error;
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
  } else if (error instanceof UsageError || error instanceof ParamError) {
    const excerpt = error instanceof LoadError && error.excerpt ? `\n${error.excerpt}` : '';
    console.error(`error: ${printableLines(error.message + excerpt)}`);
    process.exitCode = WRONG_CALL;
  } else if (isSystemError(error)) {
    console.error(`error: ${printableLines(describeSystemError(error))}`);
    process.exitCode = WRONG_CALL;
  } else {
    throw error;
  }
}
