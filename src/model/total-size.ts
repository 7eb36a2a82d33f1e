export const totalSize = (parts: readonly { size: number }[]): number =>
  parts.reduce((sum, { size }) => sum + size, 0);
