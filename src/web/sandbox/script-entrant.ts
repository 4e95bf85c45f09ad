import { DirectDriver, type Driver } from '../../game/driver.ts';
import { TeamFault } from '../../game/result.ts';
import { showValue, tidyName } from '../../game/text.ts';
import { evaluate, type Factory, nameOf, seededMath } from '../../runtime/script/factory.ts';
import type { Entrant } from './games.ts';
import { atLine } from './lines.ts';
import { PACKAGES } from './packages.ts';

/** The worker's script begins with the editor's team in this form, so that its lines keep their numbers. */
export interface TeamModule {
  readonly lines: number;
  link(require: (name: string) => unknown): Factory;
}

/** The editor's team in TypeScript, in one game. */
export class ScriptEntrant implements Entrant {
  readonly driver: Driver;
  name = 'team';
  unloadable: string | undefined;

  constructor({ lines, link }: TeamModule) {
    const factory = link((name) => PACKAGES.get(name));
    const explain = (thrown: unknown) => {
      const frames = thrown instanceof Error ? String(thrown.stack).matchAll(/blob:\S*:(\d+):\d+/g) : [];
      const ownLine = Array.from(frames, (frame) => Number(frame[1])).find((line) => line <= lines);
      return atLine(showValue(thrown), ownLine);
    };
    this.driver = new DirectDriver(
      ({ seed }, log) => {
        try {
          const team = evaluate(factory, log, seededMath(seed));
          this.name = tidyName(nameOf(team), this.name);
          return team;
        } catch (thrown) {
          this.unloadable = explain(thrown);
          throw thrown;
        }
      },
      (thrown) => new TeamFault('crash', explain(thrown)),
    );
  }
}
