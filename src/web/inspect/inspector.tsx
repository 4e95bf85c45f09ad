import type { Moment, Playback } from '../../game/playback.ts';
import type { Notes } from '../watch/notes.ts';
import { FAULT_WORDS } from '../watch/words.ts';
import { describeOutcome } from './outcome.ts';
import { Surroundings } from './surroundings.tsx';

interface Props {
  readonly playback: Playback;
  readonly moment: Moment;
}

function Readings({ moment: { view } }: { moment: Moment }) {
  const unsensed = <span class="faint">not sensed</span>;
  return (
    <dl class="readings">
      <dt>x, y</dt>
      <dd>{`${view.x}, ${view.y}`}</dd>
      <dt title="view.tick starts again at each kick-off">tick in point</dt>
      <dd>{view.tick}</dd>
      <dt>ballDirection</dt>
      <dd>{view.ballDirection}</dd>
      <dt>ballDistance</dt>
      <dd>{view.ballDistance ?? unsensed}</dd>
      <dt>opponents</dt>
      <dd class={view.opponents && 'sightings'}>
        {view.opponents?.map(({ direction, distance }, rank) => (
          <span key={rank}>{`${direction} ${distance}`}</span>
        )) ?? unsensed}
      </dd>
    </dl>
  );
}

function Frame({ playback: { field }, moment: { position } }: Props) {
  const { side, player } = position.turn;
  if (side === 'east') return <p class="frame-note">East's frame is the real field. It attacks W.</p>;
  const { x, y } = position.west[player - 1];
  return (
    <p
      class="frame-note turned"
      title={`Its x is ${field.width - 1} − x, and its y is ${field.height - 1} − y.`}
    >
      <b>West's frame is turned by 180°,</b> so that it too attacks W. Its N is the real south, and it really
      stands at {x}, {y}.
    </p>
  );
}

function Reply({ playback, moment }: Props) {
  const { action, step } = moment;
  if (action && step) {
    return (
      <p class={`reply ${step.blockedBy ? 'failed' : ''}`}>
        <code>{action}</code> <span>{describeOutcome(moment, step, playback.result)}</span>
      </p>
    );
  }
  const { fault } = playback.result;
  const why =
    fault?.side === moment.position.turn.side
      ? `Its team forfeited for ${FAULT_WORDS[fault.kind]}.`
      : 'The game is over.';
  return (
    <p class="reply failed">
      <code>none</code> <span>{why}</span>
    </p>
  );
}

/** What the player on turn knew, what it answered, and what came of it. */
export function Inspector({ playback, moment, notes }: Props & { notes: Notes }) {
  const { tick, position } = moment;
  const lines = notes.logAt(position.turn.side, tick);
  return (
    <div class="stack inspector">
      <section aria-label="Senses">
        <h3>What it sensed</h3>
        <div class="sensed">
          <Surroundings moment={moment} />
          <Readings moment={moment} />
        </div>
        <Frame playback={playback} moment={moment} />
      </section>
      <div class="stack consequences">
        <section aria-label="Answer">
          <h3>What it answered</h3>
          <Reply playback={playback} moment={moment} />
        </section>
        <section aria-label="Log">
          <h3>What it logged</h3>
          {lines.length > 0 ? (
            <pre class="log-lines">{lines.join('\n')}</pre>
          ) : (
            <p class="faint">{notes.whyNoLog(position.turn.side, tick)}</p>
          )}
        </section>
      </div>
    </div>
  );
}
