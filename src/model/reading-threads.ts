import { totalSize } from './total-size';

const MIB = 2 ** 20;
const MOST_THREADS = 3;
const BYTES_FOR_EACH = 8 * MIB;
/** For inflating and for the analysis. On two cores a reading thread measured no gain. */
const CORES_TAKEN = 2;

/** How many reading threads a drop of these files repays. Each must first load and compile the readers. */
export const readingThreadsFor = (files: { size: number }[], cores: number): number =>
  Math.max(0, Math.min(cores - CORES_TAKEN, MOST_THREADS, Math.floor(totalSize(files) / BYTES_FOR_EACH)));
