import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';
import { NO_NOTES } from '../../game/notebook.ts';
import { DirectSeat } from '../../game/seat.ts';
import type { HostedSeat } from '../seats.ts';
import type { ScriptCode } from '../team-code.ts';
import { BUNDLE_NAME, explainer } from './explain.ts';
import { evaluate, type Factory, nameOf, seededMath, thrownText } from './factory.ts';

/** Runs a team in this realm, with a source map by which a debugger finds the author's files. */
export function trustedSeat(code: ScriptCode, root: string): HostedSeat {
  const map = { ...JSON.parse(code.sourceMap), sourceRoot: pathToFileURL(root + sep).href };
  const mapUrl = `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}`;
  const factory: Factory = runInThisContext(`${code.factory}\n//# sourceMappingURL=${mapUrl}`, {
    filename: join(root, `${code.entry}.${BUNDLE_NAME}`),
  });
  const explain = explainer(code);
  const blame = (thrown: unknown) => explain('crash', thrownText(thrown));

  const seat = new DirectSeat(({ seed }, log) => evaluate(factory, log, seededMath(seed)), blame);
  return Object.assign(seat, {
    teamName() {
      try {
        return nameOf(evaluate(factory, NO_NOTES.log, seededMath(0)));
      } catch (thrown) {
        throw blame(thrown);
      }
    },
  });
}
