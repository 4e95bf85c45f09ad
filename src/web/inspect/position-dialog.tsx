import type { Settings } from '../../game/options.ts';
import type { Position } from '../../game/position.ts';
import { CopyButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import type { Playhead } from '../watch/playhead.ts';
import { count } from '../watch/words.ts';

/** JSON with a line for each part, which is also JavaScript. */
function positionText(position: Position): string {
  const parts = Object.entries(position).map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`);
  return `{\n${parts.join(',\n')}\n}`;
}

function drillText(position: Position, { rules, kickerFollows, seed }: Settings): string {
  const literal = positionText(position)
    .replace(/"(\w+)": ?/g, '$1: ')
    .replace(/,(?!\n)/g, ', ')
    .replaceAll('"', "'");
  return [
    "import { Game } from 'gridsoccer';\n",
    `const game = new Game({ rules: '${rules}',${kickerFollows ? ' kickerFollows: true,' : ''} seed: ${seed}, position: ${literal} });`,
    'const view = game.observe();',
  ].join('\n');
}

export function PositionDialog({ playhead, onClose }: { playhead: Playhead; onClose(): void }) {
  const { position, tick } = playhead.scene.value.moment;
  const drill = drillText(position, playhead.playback.result);
  return (
    <Dialog title={`The position at tick ${count(tick)}`} onClose={onClose}>
      <p class="faint">
        For a test or a drill. Squares are those of the real field, and the ball starts at rest.
      </p>
      <pre class="log-lines">{drill}</pre>
      <footer>
        <CopyButton icon="copy" label="Copy as JSON" text={() => positionText(position)} />
        <CopyButton icon="copy" label="Copy as code" look="primary" text={() => drill} />
      </footer>
    </Dialog>
  );
}
