import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';
import { DirectDriver, type NamedDriver } from '../../game/driver.ts';
import { TeamFault } from '../../game/fault.ts';
import { NO_NOTES } from '../../game/notebook.ts';
import { infoOf } from '../../game/params.ts';
import { BUNDLE_NAME } from '../../pack/script/wrapper.ts';
import type { ScriptCode } from '../../pack/team-code.ts';
import { explainer } from './explain.ts';
import { bundleFailureOf, evaluate, type Factory, seededMath } from './factory.ts';

/** Runs a team in this realm, with a source map by which a debugger finds the author's files. */
export function trustedDriver(code: ScriptCode, root: string): NamedDriver {
  const map = { ...JSON.parse(code.sourceMap), sourceRoot: pathToFileURL(root + sep).href };
  const mapUrl = `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}`;
  const factory: Factory = runInThisContext(`${code.factory}\n//# sourceMappingURL=${mapUrl}`, {
    filename: join(root, `${code.entry}.${BUNDLE_NAME}`),
  });
  const explain = explainer(code);
  const blame = (thrown: unknown) => new TeamFault(explain(bundleFailureOf(thrown)));

  const driver = new DirectDriver(({ seed }, log) => evaluate(factory, log, seededMath(seed)), blame);
  return Object.assign(driver, {
    teamInfo() {
      try {
        return infoOf(evaluate(factory, NO_NOTES.log, seededMath(0)));
      } catch (thrown) {
        throw blame(thrown);
      }
    },
  });
}
