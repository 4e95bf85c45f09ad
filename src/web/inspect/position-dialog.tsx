import type { GameSettings } from '../../game/game-settings.ts';
import type { Position } from '../../game/position.ts';
import { drillAt } from '../../game/saved-game.ts';
import { figure } from '../../terminal/wording.ts';
import { CopyButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import type { Playhead } from '../watch/playhead.ts';

/** JSON with a line for each part, which is also JavaScript. */
function inLines(value: object): string {
  const parts = Object.entries(value).map(([name, part]) => `  "${name}": ${JSON.stringify(part)}`);
  return `{\n${parts.join(',\n')}\n}`;
}

const programWith = (game: string) =>
  `import { Game } from 'gridsoccer';\n\nconst game = ${game};\nconst view = game.observe();`;

function drillText(position: Position, { rules, kickerFollows, seed, scenario }: GameSettings): string {
  const literal = inLines(position)
    .replace(/"(\w+)": ?/g, '$1: ')
    .replace(/,(?!\n)/g, ', ')
    .replaceAll('"', "'");
  const options = [
    `rules: '${rules}'`,
    kickerFollows && 'kickerFollows: true',
    seed !== undefined && `seed: ${seed}`,
    scenario && `scenario: ${JSON.stringify(scenario)}`,
    `position: ${literal}`,
  ];
  return programWith(`new Game({ ${options.filter(Boolean).join(', ')} })`);
}

export function PositionDialog({ playhead, onClose }: { playhead: Playhead; onClose(): void }) {
  const { moment, goal } = playhead.scene.value;
  const saved = playhead.playback.gameAt(moment.tick).save();
  const position = drillAt(saved);
  const drill = drillText(position, playhead.playback.result);
  return (
    <Dialog
      title={`The position ${goal ? 'just before the goal' : `at tick ${figure(moment.tick)}`}`}
      onClose={onClose}
    >
      <p class="faint">
        For a test or a drill. Squares are those of the real field, and the ball starts at rest
        {saved.flight ? ', though here it is in flight' : ''}. The whole state also has the flight
        {playhead.playback.recording.chance
          ? ' and the score. This replay hides its seed, so chance is new.'
          : ', the score and chance, and goes on exactly as this game did.'}
      </p>
      <pre class="log-lines">{drill}</pre>
      <footer class="row wrap">
        <CopyButton
          icon="copy"
          label="Copy the whole state"
          text={() => programWith(`Game.restore(${inLines(saved)})`)}
        />
        <CopyButton icon="copy" label="Copy as JSON" text={() => inLines(position)} />
        <CopyButton icon="copy" label="Copy as code" look="primary" text={() => drill} />
      </footer>
    </Dialog>
  );
}
