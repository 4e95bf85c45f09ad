// Every kind of finding opens on its player, in its team's frame, and shows what it says.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { writeReplay } from '../../dist/formats/replay.js';
import { Playback } from '../../dist/game/playback.js';
import { teams } from '../../dist/index.js';
import { analyzed } from '../../dist/lab/flaws/analyzed.js';
import { TUNED_ON, withFlaw } from '../../dist/lab/flaws/planted.js';
import { findingList } from '../../dist/pages/findings.js';
import { page as pageOf, reportStyle } from '../../dist/pages/shell.js';
import { viewerScript } from '../../dist/pages/viewer.js';
import { scratch } from '../support/cli.js';
import { assertTrueOfMoment, KINDS } from '../support/moments.js';
import { assertOpensOn, button, inChromium, openPage, tickOf } from './support.js';

const SHORT = { games: 20, points: 1 };
const LONG = { games: 30, points: 3 };
/** For the kinds that no planted flaw has, or that need more games. */
const SERIES = {
  'own-third': [
    withFlaw(teams.cows, TUNED_ON['all stop in their own third']),
    teams.cows,
    { games: 16, points: 3 },
  ],
  'opponents-half': [withFlaw(teams.cows, TUNED_ON['none crosses the centre']), teams.rollers, SHORT],
  'blocked-by-opponents': [teams.kickers, teams.wall, { games: 60 }],
  stuck: [teams.wall, teams.spaniels, LONG],
  turnovers: [teams.wall, teams.spaniels, LONG],
  'lost-races': [teams.strikers, teams.escorts, LONG],
};

function seriesFor(kind) {
  const planted = Object.values(TUNED_ON).find((flaw) => flaw.kind === kind);
  return SERIES[kind] ?? [withFlaw(teams.cows, planted), teams.cows, SHORT];
}

test("each kind's moment", inChromium, async (t) => {
  const path = join(scratch(t), 'finding.html');
  const page = await openPage(t, 'about:blank');
  for (const kind of KINDS)
    for (const side of ['west', 'east'])
      await t.test(`${kind}, as ${side}`, async () => {
        const [a, b, options] = seriesFor(kind);
        const { findings, recordingOf } = analyzed(a, b, { ...options, sides: [side] });
        const finding = findings.find((each) => each.kind === kind);
        assert.ok(finding, `found only ${findings.map((each) => each.kind)}`);
        const recording = recordingOf(finding);
        assertTrueOfMoment(new Playback(recording), finding);

        const body = findingList([finding], [writeReplay(recording)]);
        writeFileSync(
          path,
          pageOf({ title: kind, scripts: viewerScript(), head: reportStyle('analysis'), body }),
        );
        await page.goto(pathToFileURL(path).href);
        await page.locator('summary').click();
        const viewer = page.frameLocator('iframe');
        await assertOpensOn(viewer, finding);
        if (!kind.endsWith('wing')) return;

        for (let tick = finding.tick; tick < finding.happensAt; tick++)
          await button(viewer, 'Step forward').click();
        assert.equal(await tickOf(viewer), finding.happensAt);
        const [ball, pitch] = [
          await viewer.locator('.ball').boundingBox(),
          await viewer.locator('.pitch svg').first().boundingBox(),
        ];
        assert.equal(ball.y < pitch.y + pitch.height / 2 ? 'north-wing' : 'south-wing', kind);
      });
});
