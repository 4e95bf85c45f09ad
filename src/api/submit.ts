// Uploads a team to a league, and waits for its check.
import { LoadError, UsageError } from '../common/errors.ts';
import { OptionError } from '../game/options.ts';
import { printableLines } from '../game/text.ts';
import { STATUS } from '../league/refusal.ts';
import { KEY_MARK, type RefusalBody, type UploadView } from '../league/routes.ts';
import { fileToUpload } from '../league/upload-file.ts';
import type { SUBMIT } from './operations.ts';
import type { OptionsOf } from './schema.ts';
import type { OperationCaller } from './setup.ts';

export interface SubmitResult {
  readonly accepted: boolean;
  /** The version that it became, with any warnings, or why it was refused. */
  readonly message: string;
}

function readLink(link: string): { base: URL; key: string } {
  const [address, key = ''] = link.trim().split(KEY_MARK);
  if (!/^https?:\/\//.test(address) || !URL.canParse(address) || !/^\w+$/.test(key))
    throw new OptionError(
      'to',
      `must be your whole link, with ${KEY_MARK} and what follows. Put it in quotes.`,
    );
  return { base: new URL(address), key };
}

export async function submitTeam(
  team: string,
  { to, signal }: OptionsOf<typeof SUBMIT>,
  caller: OperationCaller,
): Promise<SubmitResult> {
  const { base, key } = readLink(to);
  let advice = 'Nothing says that the upload arrived: look at your page, or try again.';

  async function ask(path: string, body?: Uint8Array<ArrayBuffer>): Promise<UploadView | RefusalBody> {
    const headers = {
      authorization: `Bearer ${key}`,
      ...(body && { 'content-type': 'application/octet-stream' }),
    };
    const failure = (reason: string) =>
      new UsageError(`no answer from the league at ${base.origin}: ${reason}. ${advice}`);
    // A redirect could take the key, or the team, anywhere.
    const response = await fetch(new URL(path, base), {
      method: body ? 'POST' : 'GET',
      headers,
      body,
      signal,
      redirect: 'error',
    }).catch((error) => {
      signal?.throwIfAborted();
      throw failure(error.cause?.message || error.cause?.code || error.message);
    });
    const answer = (await response.json().catch(() => undefined)) as UploadView | undefined;
    if (typeof answer?.message !== 'string')
      throw failure(`something else answered, with status ${response.status}`);
    if (response.status === STATUS.unknownLink) throw new UsageError(printableLines(answer.message));
    return answer;
  }

  const file = await fileToUpload(team, signal);
  if (file instanceof LoadError) return { accepted: false, message: printableLines(file.message) };
  let answer = await ask(`api/me/uploads?name=${encodeURIComponent(file.name)}`, file.content);
  if ('state' in answer)
    caller.notice(`The upload arrived at ${new Date(answer.at).toISOString()}, and is being checked.`);
  advice = 'The upload is kept, and your page will show the result of its check.';
  while ('state' in answer && answer.state === 'checking')
    answer = await ask(`api/me/uploads/${Number(answer.id)}?wait=1`);
  return {
    accepted: 'state' in answer && answer.state === 'accepted',
    message: printableLines(answer.message),
  };
}
