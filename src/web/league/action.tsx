import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { Notice } from '../ui/notice.tsx';
import { refresh } from './live.ts';

/** Resolves to what is said when it has worked. */
export type UserTask = () => Promise<ComponentChildren>;

/** Runs one of the user's tasks at a time, and brings the page up to date. `report` says how the last one went. */
export function useAction(failureTitle: string) {
  const isBusy = useSignal(false);
  const success = useSignal<ComponentChildren>(undefined);
  const failure = useSignal<string | undefined>(undefined);

  async function run(task: UserTask): Promise<void> {
    if (isBusy.value) return;
    isBusy.value = true;
    success.value = failure.value = undefined;
    try {
      const words = await task();
      await refresh();
      success.value = words;
    } catch (error) {
      failure.value = (error as Error).message;
    }
    isBusy.value = false;
  }

  const report = (
    <>
      {failure.value && <Notice title={failureTitle} detail={failure.value} />}
      <div class="success" role="status">
        {success.value}
      </div>
    </>
  );
  return { run, isBusy: isBusy.value, report };
}
