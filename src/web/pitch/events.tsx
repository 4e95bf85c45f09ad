import type { Field } from '../../game/team.ts';
import { AFTERGLOW_TICKS, type BallEvent } from '../../terminal/scene.ts';
import type { Playhead } from '../watch/playhead.ts';
import { Label, Line } from './shapes.tsx';

interface SignProps {
  readonly event: BallEvent;
  /** From 0, just now, to 1, about to vanish. */
  readonly age: number;
  readonly field: Field;
}

/** A burst of rays where the ball was struck. */
function Kick({ event: { from }, age }: SignProps) {
  const reach = 0.9 + age * 2;
  const rays = Array.from({ length: 8 }, (_, ray) => {
    const [x, y] = [Math.cos((ray * Math.PI) / 4), Math.sin((ray * Math.PI) / 4)];
    return `M${from.x + x * reach} ${from.y + y * reach}l${x * 0.6} ${y * 0.6}`;
  });
  return <path class="sign" d={rays.join('')} opacity={Math.max(0, 1 - age * 2.5)} />;
}

function Jump({ event: { from, to }, age }: SignProps) {
  const bulge = 1.5 + Math.abs(to.y - from.y) / 2;
  return (
    <>
      <path
        class="sign dashed"
        d={`M${from.x} ${from.y}Q${from.x + bulge} ${(from.y + to.y) / 2} ${to.x} ${to.y}`}
      />
      <circle class="sign" cx={to.x} cy={to.y} r={0.9 + age} />
      <Label at={{ x: to.x, y: to.y + Math.sign(to.y - from.y) * 2.4 }} kind="caption">
        jump
      </Label>
    </>
  );
}

function Teleport({ event: { from, to }, age, field }: SignProps) {
  return (
    <>
      <Line from={from} to={to} kind="sign dashed" />
      <circle class="sign dashed" cx={from.x} cy={from.y} r={1} />
      <circle class="sign" cx={to.x} cy={to.y} r={1 + age} />
      <circle class="sign" cx={to.x} cy={to.y} r={1.7 + age * 3} />
      <Label at={{ x: to.x, y: to.y + (to.y < field.height / 2 ? 3 : -3) }} kind="caption">
        teleport
      </Label>
    </>
  );
}

function Goal({ event: { to }, age, field }: SignProps) {
  return (
    <>
      <rect class="flash" x={to.x - 0.5} y={0.5} width={1} height={field.height - 2} />
      <circle class="sign" cx={to.x} cy={to.y} r={1.4 + age * 3} />
      <circle class="sign" cx={to.x} cy={to.y} r={2.4 + age * 6} opacity={0.5} />
      <Label
        at={{ x: to.x + (to.x === 0 ? 5 : -5), y: to.y + (to.y < field.height / 2 ? 2 : -2) }}
        kind="caption"
      >
        goal
      </Label>
    </>
  );
}

const SIGNS = { kick: Kick, jump: Jump, teleport: Teleport, goal: Goal };

/** Signs fade with the game's ticks and not with the clock, so a paused or rewound game shows them too. */
export function Events({ playhead: { scene, tick, playback } }: { playhead: Playhead }) {
  return (
    <g>
      {scene.value.events.map((event) => {
        const Sign = SIGNS[event.kind];
        const age = (tick.value - event.tick - 1) / AFTERGLOW_TICKS;
        return (
          <g key={event.tick} class={`event ${event.side}`} data-event={event.kind} opacity={1 - age * age}>
            <Sign event={event} age={age} field={playback.field} />
          </g>
        );
      })}
    </g>
  );
}
