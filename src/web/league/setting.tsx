// The instructor's forms of one field.
import { useRef } from 'preact/hooks';
import type { DeadlineView } from '../../league/routes.ts';
import { Button } from '../ui/button.tsx';
import { useAction } from './action.tsx';
import { fieldValueOf, TIME_ZONE, timeTextOf } from './times.ts';

interface SettingProps {
  readonly label: string;
  readonly type?: 'datetime-local';
  readonly value: string;
  readonly hint?: string;
  /** The label of a button that saves null. */
  readonly clearing?: string;
  save(value: string | null): Promise<unknown>;
}

export function Setting({ label, type, value, hint, clearing, save }: SettingProps) {
  const { run, report } = useAction('Not saved');
  const field = useRef<HTMLInputElement>(null);
  // The field keeps what is typed in it, half a date too, while the page updates round it.
  function submit(given: string | null) {
    run(async () => {
      await save(given);
      field.current?.form?.reset();
      if (given === null) field.current?.focus();
      return 'Saved.';
    });
  }
  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    submit(field.current?.value ?? '');
  }
  return (
    <form class="stack setting" aria-label={label} onSubmit={onSubmit}>
      <div class="row wrap tools">
        <label>
          {label}
          <input ref={field} {...(type ? { type } : { type: 'text' })} defaultValue={value} required />
        </label>
        <button type="submit" class="button">
          Save
        </button>
        {clearing && <Button label={clearing} look="quiet" onClick={() => submit(null)} />}
      </div>
      {hint && <small class="faint">{hint}</small>}
      {report}
    </form>
  );
}

interface TimeSettingProps extends Pick<SettingProps, 'label' | 'hint' | 'save'> {
  readonly time: DeadlineView | null;
}

export function TimeSetting({ label, hint, time, save }: TimeSettingProps) {
  return (
    <Setting
      label={label}
      type="datetime-local"
      value={time ? fieldValueOf(time.at) : ''}
      hint={`In ${TIME_ZONE} time. ${hint}`}
      clearing={time ? 'Remove' : undefined}
      save={(value) => save(value && timeTextOf(value))}
    />
  );
}
