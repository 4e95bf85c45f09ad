import { TURNS } from '../../game/position.ts';
import { isBenched, type Scenario } from '../../game/scenario.ts';
import type { Field } from '../../game/team.ts';
import type { Scene } from '../../terminal/scene.ts';
import type { Camera } from './camera.ts';
import { Shirt } from './pieces.tsx';
import { translate } from './shapes.tsx';

interface MinimapProps {
  readonly scene: Scene;
  readonly field: Field;
  readonly scenario: Scenario | undefined;
  readonly camera: Camera;
}

/** The whole field in small, with those who play and the part that the close-up shows. */
export function Minimap({ scene, field, scenario, camera }: MinimapProps) {
  const { centre, width, height } = camera;
  return (
    <svg class="minimap" viewBox={`-0.5 -0.5 ${field.width} ${field.height}`} aria-hidden="true">
      <rect class="window" x={centre.x - width / 2} y={centre.y - height / 2} width={width} height={height} />
      {TURNS.filter((turn) => !isBenched(scenario, turn)).map(({ side, player }) => (
        <g
          key={side + player}
          class={side}
          style={{ transform: translate(scene.position[side][player - 1]) }}
        >
          <Shirt side={side} size={3} />
        </g>
      ))}
      <circle cx={scene.position.ball.x} cy={scene.position.ball.y} r={1.3} fill="#fff" />
    </svg>
  );
}
