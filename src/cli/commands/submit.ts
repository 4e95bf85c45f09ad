import type { SUBMIT } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { submitTeam } from '../../api/submit.ts';
import { printJson } from '../output.ts';
import { TERMINAL } from '../terminal.ts';

export default async function submit([team]: string[], options: OptionsOf<typeof SUBMIT>): Promise<void> {
  const result = await submitTeam(team, options, TERMINAL);
  if (options.json) printJson(result);
  else
    console.log(
      result.accepted ? result.message : `Refused: ${result.message}\nYour team on the ladder is as it was.`,
    );
  if (!result.accepted) process.exitCode = 1;
}
