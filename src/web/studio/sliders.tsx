import { useState } from 'preact/hooks';
import { allowedValue, hasChoices } from '../../game/params.ts';
import type { ChoiceParam, ParamValue, RangeParam, Side } from '../../game/team.ts';
import { gridOf } from '../../tune/axis.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import type { Studio } from './state.ts';

interface ControlProps<Declaration> {
  readonly name: string;
  readonly param: Declaration;
  readonly value: ParamValue;
  onChange(value: ParamValue): void;
}

function Slider({ name, param, value, onChange }: ControlProps<RangeParam>) {
  // The number follows a drag, and the game is played when it ends.
  const [dragged, setDragged] = useState<number>();
  const shown = dragged ?? Number(value);
  return (
    <>
      <input
        type="range"
        aria-label={name}
        min={param.min}
        max={param.max}
        step={gridOf(param).step}
        value={shown}
        onInput={({ currentTarget }) => setDragged(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => {
          onChange(currentTarget.valueAsNumber);
          setDragged(undefined);
        }}
      />
      <span class="reading">{shown}</span>
    </>
  );
}

function Choices({ name, param: { choices }, value, onChange }: ControlProps<ChoiceParam>) {
  return (
    <select
      aria-label={name}
      value={choices.indexOf(value)}
      onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex])}
    >
      {choices.map((choice, index) => (
        <option key={index} value={index}>
          {String(choice)}
        </option>
      ))}
    </select>
  );
}

/** Each change plays the seed on show again. */
export function Sliders({ studio, side }: { studio: Studio; side: Side }) {
  const { [side]: id, params } = studio.fixture.value;
  const set = params?.[side];
  const declared = Object.entries(studio.declared.paramsOf(id));
  const problem = studio.declared.problemOf(id);
  if (declared.length === 0 && !set && !problem) return null;
  return (
    <section class="row faint sliders" aria-label={`Parameters of the ${side} team`}>
      <Badge side={side} />
      <div>
        {problem && <p class="forfeits">{`There are no sliders, because ${problem}.`}</p>}
        {declared.map(([name, param]) => {
          const value = allowedValue(param, set?.[name]) ?? param.value;
          const onChange = (chosen: ParamValue) => studio.setValues(side, { ...set, [name]: chosen });
          const control = { name, value, onChange };
          return (
            <div key={name} class={value === param.value ? '' : 'changed'}>
              {name}
              {hasChoices(param) ? (
                <Choices {...control} param={param} />
              ) : (
                <Slider {...control} param={param} />
              )}
            </div>
          );
        })}
      </div>
      <span class={set ? '' : 'idle'}>
        <Button icon="undo" label="Reset" look="quiet" onClick={() => studio.setValues(side, {})} />
      </span>
    </section>
  );
}
