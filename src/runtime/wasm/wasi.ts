// WASI preview 1 for a machine with nothing on it: output goes to the log, and the clocks stand still.
import { bytesAt, type World } from './world.ts';

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const NOT_IMPLEMENTED = 52;

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;
const CHARACTER_DEVICE = 2;
const FDSTAT_BYTES = 24;
const IOVEC_BYTES = 8;

/** Returns the function of each name. Those that are not here fail, as WASI lets any of them do. */
export function wasiImports(
  world: World,
  clockNs: bigint,
): (name: string) => (...values: number[]) => number {
  function viewAt(address: number, length: number): DataView {
    const { buffer, byteOffset, byteLength } = bytesAt(world, address, length);
    return new DataView(buffer, byteOffset, byteLength);
  }

  function answer(address: number, value: number): number {
    viewAt(address, 4).setUint32(0, value, true);
    return SUCCESS;
  }

  const emptyList = (count: number, size: number) => answer(count, 0) || answer(size, 0);

  const functions: Record<string, (...values: number[]) => number> = {
    args_sizes_get: emptyList,
    args_get: () => SUCCESS,
    environ_sizes_get: emptyList,
    environ_get: () => SUCCESS,
    clock_time_get(_clock, _precision, time) {
      viewAt(time, 8).setBigUint64(0, clockNs, true);
      return SUCCESS;
    },
    // This is how a C library learns that no folder is open to it.
    fd_prestat_get: () => BAD_DESCRIPTOR,
    fd_fdstat_get(descriptor, stat) {
      if (descriptor >>> 0 > STDERR) return BAD_DESCRIPTOR;
      bytesAt(world, stat, FDSTAT_BYTES).fill(0)[0] = CHARACTER_DEVICE;
      return SUCCESS;
    },
    fd_read: (descriptor, _pieces, _count, read) => (descriptor === STDIN ? answer(read, 0) : BAD_DESCRIPTOR),
    fd_write(descriptor, pieces, count, written) {
      if (descriptor !== STDOUT && descriptor !== STDERR) return BAD_DESCRIPTOR;
      let total = 0;
      for (let index = 0; index < count; index++) {
        const piece = viewAt(pieces + index * IOVEC_BYTES, IOVEC_BYTES);
        const bytes = bytesAt(world, piece.getUint32(0, true), piece.getUint32(4, true));
        world.printer?.write(bytes);
        total += bytes.length;
      }
      return answer(written, total);
    },
    random_get(address, length) {
      const bytes = bytesAt(world, address, length);
      for (let index = 0; index < bytes.length; index++) bytes[index] = world.random() * 256;
      return SUCCESS;
    },
    proc_exit(status) {
      throw new Error(`called exit(${status})`);
    },
  };
  return (name) => (Object.hasOwn(functions, name) ? functions[name] : () => NOT_IMPLEMENTED);
}
