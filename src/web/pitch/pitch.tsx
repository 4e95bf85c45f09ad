import { useSignal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { type Position, TURNS, type Turn } from '../../game/position.ts';
import { isBenched } from '../../game/scenario.ts';
import { SIDES, type Square } from '../../game/team.ts';
import { distance } from '../../kit/compass.ts';
import { verdictLine } from '../../terminal/commentary.ts';
import { describeOutcome } from '../inspect/outcome.ts';
import { Badge } from '../ui/badge.tsx';
import { windowWidth } from '../ui/window-width.ts';
import type { Playhead } from '../watch/playhead.ts';
import type { OnShow } from '../watch/viewing.ts';
import { closeUpOn, wholeField } from './camera.ts';
import { Drawings } from './drawings.tsx';
import { Events } from './events.tsx';
import { Grass, Rulers } from './grass.tsx';
import { Minimap } from './minimap.tsx';
import { Ball, Players, Trail } from './pieces.tsx';
import { Answer, Fog, Senses } from './senses.tsx';
import { gap, translate } from './shapes.tsx';

const PLAYER_PIXELS = 17;
const PLAYER_SQUARES = { least: 0.94, most: 1.5 };
/** A click this near to a player means that player. */
const REACH_PIXELS = 26;

function nearestPlayer(position: Position, point: Square, reach: number): Turn | undefined {
  const away = ({ side, player }: Turn) => gap(position[side][player - 1], point);
  return TURNS.filter((turn) => away(turn) <= reach).sort((one, other) => away(one) - away(other))[0];
}

function useWidth() {
  const element = useRef<HTMLDivElement>(null);
  const pixels = useSignal(windowWidth());
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      pixels.value = contentRect.width || pixels.value;
    });
    if (!element.current) return undefined;
    // The observer reports a frame later, by when the page may have scrolled to the wrong height.
    pixels.value = element.current.clientWidth || pixels.value;
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, pixels.value] as const;
}

function Banner({ playhead }: { playhead: Playhead }) {
  const { result } = playhead.playback;
  const over = playhead.atEnd.value && !playhead.inspecting.value;
  const side = over ? result.winner : playhead.scene.value.goal?.side;
  if (!over && !side) return null;
  return (
    <div class="row banner">
      {side && <Badge side={side} />}
      <span>{over ? verdictLine(result) : side && `Goal for ${result[side].name}`}</span>
    </div>
  );
}

export function Pitch({ viewing, playhead }: OnShow) {
  const { playback } = playhead;
  const { field } = playback;
  const scene = playhead.scene.value;
  const { moment, position } = scene;
  const { ball } = position;
  const inspecting = playhead.inspecting.value;
  const turned = viewing.turned.value;
  const mover = position[position.turn.side][position.turn.player - 1];
  const isSensed = (square: Square) => !inspecting || distance(mover, square) <= 1;

  const [frame, pixels] = useWidth();
  const world = useRef<SVGGElement>(null);
  const camera = viewing.closeUp.value
    ? closeUpOn(inspecting ? mover : ball, field, pixels, playhead.following)
    : wholeField(field);
  const squarePixels = pixels / camera.width;
  const size = Math.min(Math.max(PLAYER_PIXELS / squarePixels, PLAYER_SQUARES.least), PLAYER_SQUARES.most);

  const grass = useMemo(() => <Grass field={field} />, [field]);
  const counting = turned || (inspecting && position.turn.side === 'west') ? 'west' : 'east';
  const rulers = useMemo(() => <Rulers field={field} frame={counting} />, [field, counting]);

  function pick({ type, clientX, clientY, pointerType }: PointerEvent) {
    // A running player is gone by the time a button is released, but a finger's press may begin a scroll.
    if (type !== (pointerType === 'mouse' ? 'pointerdown' : 'pointerup')) return;
    const point = new DOMPoint(clientX, clientY).matrixTransform(world.current?.getScreenCTM()?.inverse());
    const turn = nearestPlayer(position, point, REACH_PIXELS / squarePixels);
    if (turn) viewing.pick(turn);
    else if (pointerType === 'mouse') playhead.stopInspecting();
  }

  const states = { turned, inspecting, playing: viewing.playing.value };
  const classes = Object.entries(states).flatMap(([state, on]) => (on ? [state] : []));
  return (
    <div
      ref={frame}
      class={`pitch ${classes.join(' ')}`}
      style={{ '--type': Math.min(Math.max(12 / squarePixels, 0.6), 1.7) }}
    >
      <svg
        viewBox={`${-camera.width / 2} ${-camera.height / 2} ${camera.width} ${camera.height}`}
        role="img"
        aria-label={`The pitch. The ball is at x ${ball.x}, y ${ball.y}.`}
        onPointerDown={pick}
        onPointerUp={pick}
      >
        <clipPath id="field">
          <rect x={-0.5} y={-0.5} width={field.width} height={field.height} />
        </clipPath>
        <g class="turntable">
          <g
            ref={world}
            class="world"
            style={{ transform: translate({ x: -camera.centre.x, y: -camera.centre.y }) }}
          >
            {grass}
            {rulers}
            {inspecting && <Fog moment={moment} field={field} />}
            {SIDES.filter((side) => viewing.drawings[side].value).map((side) => (
              <Drawings key={side} marks={playback.marksAt(side, moment.tick)} side={side} field={field} />
            ))}
            {inspecting ? <Senses moment={moment} field={field} /> : <Trail squares={scene.trail} />}
            {!inspecting && <Events playhead={playhead} />}
            <Players
              position={position}
              ringed={scene.goal ? (playhead.selected.value ?? scene.goal.scorer) : position.turn}
              size={inspecting ? Math.min(size, 1.15) : size}
              scenario={playback.result.scenario}
              isSensed={isSensed}
            />
            <Ball at={ball} size={size} sensed={isSensed(ball)} />
            {inspecting && !isBenched(playback.result.scenario, position.turn) && (
              <Answer moment={moment} field={field} />
            )}
          </g>
        </g>
      </svg>
      <div class="row pitch-footer">
        <Banner playhead={playhead} />
        {inspecting && moment.step && (
          <p class="subtitle" aria-hidden="true">
            <b>{moment.action}</b> {describeOutcome(moment, moment.step, playback.result)}
          </p>
        )}
        {viewing.closeUp.value && (
          <Minimap scene={scene} field={field} scenario={playback.result.scenario} camera={camera} />
        )}
      </div>
    </div>
  );
}
