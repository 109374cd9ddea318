/** Room for the store, the console and real apps. Running out would fail the server's own writes. */
const reserved = 200;

/** How many sockets simulated clients may open in this process. Windows states no limit. */
export function socketAllowance(): number {
  // Otherwise the report looks up the name of every peer.
  Object.assign(process.report, { excludeNetwork: true });
  const { userLimits } = process.report.getReport() as { userLimits?: { open_files?: { soft: unknown } } };
  const limit = userLimits?.open_files?.soft;
  return typeof limit === 'number' ? limit - reserved : Infinity;
}
