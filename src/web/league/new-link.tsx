// Replacing a link that has leaked.
import { signal } from '@preact/signals';
import { CopyButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { call } from './calls.ts';
import { keyIn, signIn, staySignedIn, staysSignedIn } from './link.ts';

/** It belongs to no page, since the instructor's own is drawn afresh when their link changes. */
const made = signal<{ title: string; link: string } | undefined>(undefined);

/** Without a student, the instructor's own. */
export async function replaceLink(student?: { id: string; name: string }): Promise<undefined> {
  const whose = student ? `the link of ${student.name}` : 'your own link';
  if (!confirm(`Replace ${whose}? The old one stops working at once.`)) return;
  const stays = staysSignedIn.value;
  const { link } = await call('POST /api/instructor/link', { body: { student: student?.id ?? null } });
  made.value = { title: student ? `The new link of ${student.name}` : 'Your new link', link };
  if (student) return;
  signIn(keyIn(link) ?? '');
  if (stays) staySignedIn(true);
}

export function NewLinkDialog() {
  if (!made.value) return null;
  const { title, link } = made.value;
  const close = () => {
    made.value = undefined;
  };
  return (
    <Dialog title={title} onClose={close}>
      <p>Whoever has it can sign in, so keep it private.</p>
      <code class="secret">{link}</code>
      <footer class="row">
        <CopyButton icon="copy" label="Copy link" look="primary" text={() => link} />
      </footer>
    </Dialog>
  );
}
