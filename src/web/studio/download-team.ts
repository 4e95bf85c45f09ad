import { otherSide } from '../../game/team.ts';
import { describeValues } from '../../terminal/wording.ts';
import { withValuesWritten } from '../editor/declarations.ts';
import { STUDIO_LANGUAGES } from '../sandbox/languages.ts';
import { MINE } from '../sandbox/messages.ts';
import { download } from './download.ts';
import { infoAbout } from './games.ts';
import type { Studio } from './state.ts';

/** Saves the editor's team as it plays, with the sliders' values in its declarations. It always saves the work. */
export async function downloadTeam(studio: Studio): Promise<void> {
  const origin = studio.origin.value;
  const { fixture, editor } = origin;
  const { fileName } = STUDIO_LANGUAGES[editor.language];
  const subject = studio.subject.value;
  const side = [subject, otherSide(subject)].find((each) => fixture[each] === MINE);
  if (!side || !fixture.params?.[side]) return download(fileName, editor.text);

  function sayWhatItLacks(detail: string): void {
    studio.trouble.value = {
      title: `${fileName} was saved without some of the sliders' values`,
      detail,
      origin,
    };
  }
  try {
    const values = (await studio.declared.settle(origin)).fixture.params?.[side] ?? {};
    const { params = {} } = await infoAbout(MINE, origin);
    const { text, unwritten } = withValuesWritten(editor, params, values);
    const lacking = describeValues(unwritten);
    if (lacking)
      sayWhatItLacks(`The code has no one declaration that could take ${lacking}. Write that in yourself.`);
    download(fileName, text);
  } catch (error) {
    sayWhatItLacks((error as Error).message);
    download(fileName, editor.text);
  }
}
