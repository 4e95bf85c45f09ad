import { useLayoutEffect, useRef } from 'preact/hooks';
import { drawSeed, MAX_SEED } from '../../game/chance.ts';
import type { Settings } from '../../game/options.ts';
import type { Side } from '../../game/team.ts';
import { teams } from '../../teams/index.ts';
import { describeSettings } from '../../terminal/wording.ts';
import { MINE } from '../sandbox/messages.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { MOST_POINTS } from './address.ts';
import type { Studio } from './state.ts';

const RULE_CHOICES: Readonly<Record<string, Pick<Settings, 'rules' | 'kickerFollows'>>> = {
  tcl: { rules: 'tcl', kickerFollows: false },
  'tcl, kicker follows': { rules: 'tcl', kickerFollows: true },
  classic: { rules: 'classic', kickerFollows: false },
};

function TeamPicker({ studio, side }: { studio: Studio; side: Side }) {
  return (
    <label class="team-picker">
      <Badge side={side} />
      <select
        aria-label={side === 'west' ? 'West team' : 'East team'}
        value={studio.fixture.value[side]}
        onChange={(event) => studio.choose({ [side]: event.currentTarget.value })}
      >
        <optgroup label="Yours">
          {studio.listing.value.teams.map(({ id, path }) => (
            <option key={id} value={id}>
              {path}
            </option>
          ))}
          <option value={MINE}>Editor's team</option>
        </optgroup>
        <optgroup label="Built in">
          {Object.entries(teams).map(([id, { name, description }]) => (
            <option key={id} value={id} title={description}>
              {name}
            </option>
          ))}
        </optgroup>
      </select>
    </label>
  );
}

interface NumberFieldProps {
  readonly studio: Studio;
  readonly label: string;
  readonly name: 'seed' | 'points';
  readonly min: number;
  readonly max: number;
}

function NumberField({ studio, label, name, min, max }: NumberFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const value = studio.fixture.value[name];
  // Only when the value changes, so that a game that arrives meanwhile does not undo the typing.
  useLayoutEffect(() => {
    if (input.current) input.current.valueAsNumber = value;
  }, [value]);
  return (
    <label>
      {label}
      <input
        type="number"
        required
        {...{ name, min, max }}
        ref={input}
        onChange={({ currentTarget }) => {
          if (currentTarget.reportValidity()) studio.choose({ [name]: currentTarget.valueAsNumber });
        }}
        // Enter hands the keys back to the game.
        onKeyUp={({ key, currentTarget }) =>
          key === 'Enter' && currentTarget.checkValidity() && currentTarget.blur()
        }
        // What was typed and refused must not stand beside another game.
        onBlur={({ currentTarget }) => {
          currentTarget.valueAsNumber = studio.fixture.value[name];
        }}
      />
    </label>
  );
}

function FixtureFields({ studio }: { studio: Studio }) {
  const { rules, kickerFollows } = studio.fixture.value;
  return (
    <>
      <div class="field-group teams">
        <TeamPicker studio={studio} side="west" />
        <Button icon="swap" label="Swap sides" look="icon" onClick={() => studio.swapSides()} />
        <TeamPicker studio={studio} side="east" />
      </div>
      <label>
        <span class="roomy">Rules</span>
        <select
          aria-label="Rules"
          name="rules"
          class={kickerFollows ? 'long' : ''}
          value={kickerFollows ? 'tcl, kicker follows' : rules}
          onChange={(event) => studio.choose(RULE_CHOICES[event.currentTarget.value])}
        >
          {Object.keys(RULE_CHOICES).map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      </label>
      <NumberField studio={studio} label="First to" name="points" min={1} max={MOST_POINTS} />
      <div class="field-group seed">
        <NumberField studio={studio} label="Seed" name="seed" min={0} max={MAX_SEED} />
        <Button
          icon="dice"
          label="New seed"
          look="icon"
          onClick={() => studio.choose({ seed: drawSeed() })}
        />
      </div>
      {!studio.writing.value && (
        <Button icon="chart" label="Compare" look="quiet" onClick={() => studio.compare()} />
      )}
    </>
  );
}

function ServedReplays({ studio }: { studio: Studio }) {
  const { replays } = studio.listing.value;
  if (replays.length === 0) return null;
  return (
    <select
      aria-label="Replay"
      value={replays.find(({ id }) => id === studio.replay.value?.id)?.id ?? ''}
      onChange={(event) => studio.openReplay(event.currentTarget.value)}
    >
      <option value="" disabled>
        Replays…
      </option>
      {replays.map(({ id, path }) => (
        <option key={id} value={id}>
          {path}
        </option>
      ))}
    </select>
  );
}

export function SetupBar({ studio }: { studio: Studio }) {
  const replay = studio.replay.value;
  const result = studio.viewing.playhead.value?.playback.result;
  return (
    <section class="row wrap setup" aria-label="Set up the game">
      {replay && result ? (
        <>
          <p>
            <b>{replay.name}</b> <span class="faint">{describeSettings(result)}</span>
          </p>
          <Button icon="close" label="Close the replay" onClick={() => studio.choose({})} />
        </>
      ) : (
        <FixtureFields studio={studio} />
      )}
      <ServedReplays studio={studio} />
    </section>
  );
}
