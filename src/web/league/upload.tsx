import type { OwnPage, PrivateTeam, UploadState, UploadView } from '../../league/routes.ts';
import { CopyButton } from '../ui/button.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { useFileDrop } from '../ui/file-drop.ts';
import { useAction } from './action.tsx';
import { openGame } from './address.ts';
import { call } from './calls.ts';
import { ownLink } from './link.ts';
import { refresh } from './live.ts';
import { Section } from './parts.tsx';
import { type ChosenFile, droppedFiles, pickedFiles, SIZE_LIMIT, uploadOf } from './team-files.ts';
import { shortTime } from './times.ts';

const VERDICTS: Readonly<Record<UploadState, string>> = {
  checking: 'Received, and being checked…',
  accepted: 'Accepted',
  refused: 'Refused',
};

/** It can be, if the deadline was brought forward afterwards. */
export const isLate = ({ at }: UploadView, { deadline }: PrivateTeam): boolean => at > (deadline?.at ?? at);

export function UploadResult({ upload }: { upload: UploadView }) {
  const { state, fileName, by, at, message } = upload;
  return (
    <div class={`upload ${state}`}>
      <b>{VERDICTS[state]}</b>
      <small class="faint">
        <bdi>{fileName}</bdi> · <bdi>{by}</bdi> · {shortTime(at)}
      </small>
      {state !== 'checking' && <pre>{message}</pre>}
    </div>
  );
}

export function Upload({ own }: { own: OwnPage }) {
  const { uploads, version } = own;
  const { run, isBusy, report } = useAction('The upload did not go through');
  const send = (choose: () => ChosenFile[] | Promise<ChosenFile[]>) =>
    run(async () => {
      const file = await uploadOf(await choose());
      const { id } = await call('POST /api/me/uploads', { query: { name: file.name }, body: file });
      // This only brings the verdict sooner than the page's next update would.
      call('GET /api/me/uploads/:id', { at: id, query: { wait: 1 } }).then(refresh, refresh);
      return undefined;
    });
  const isDragging = useFileDrop((transfer) => openGame.value || send(() => droppedFiles(transfer)));
  const pick = (files: File[]) => send(() => pickedFiles(files));
  const [latest, ...earlier] = uploads;
  const command = () => `gridsoccer submit mine.py --to "${ownLink()}"`;
  return (
    <Section
      title="Upload"
      tools={<CopyButton icon="copy" label="Copy a submit command" look="quiet" text={command} />}
    >
      <div class={`drop ${isDragging ? 'dragging' : ''}`} aria-busy={isBusy}>
        <p>
          {isBusy
            ? 'Sending…'
            : `Drop your team here: its files, an archive or a folder, up to ${SIZE_LIMIT}`}
        </p>
        <div class="row wrap tools">
          <FileButton label="Choose files" takes="files" look="primary" onPick={pick} />
          <FileButton label="Choose a folder" takes="folder" onPick={pick} />
        </div>
      </div>
      {report}
      <div class="stack verdict" aria-live="polite">
        {latest && <UploadResult upload={latest} />}
        {latest && isLate(latest, own) && <p>It arrived after your deadline, so it does not count.</p>}
        {latest?.state === 'refused' && version && !own.isCaught && <p>{`Version ${version} plays on.`}</p>}
      </div>
      {earlier.length > 0 && (
        <details>
          <summary>Earlier uploads</summary>
          {earlier.map((upload) => (
            <UploadResult key={upload.id} upload={upload} />
          ))}
        </details>
      )}
    </Section>
  );
}
