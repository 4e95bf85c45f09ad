import assert from 'node:assert/strict';
import { test } from 'node:test';
import { explainFailure } from '../../../src/process/bubblewrap.ts';

for (const [said, advice] of [
  ['bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted', /apparmor_restrict_unprivileged_userns=0/],
  ['bwrap: setting up uid map: Permission denied', /AppArmor/],
  ['bwrap: No permissions to create new namespace', /Docker.*user\.max_user_namespaces/],
  ['node: error while loading shared libraries: libnode.so.127', /to see why/],
]) {
  test(`"${said}" is quoted, with what to do`, () => {
    assert.ok(explainFailure(`${said}\n`).includes(`(${said})`));
    assert.match(explainFailure(said), advice);
  });
}
