import { EpiphanyError, type Evidence, type Observation, type EpiphanyThreadState as State } from '@epiphany/protocol';
import { passingChecks, whyNotPassing } from './checks.js';
import { isEmpty } from './json.js';
import { applyPatch, type PatchOptions } from './patch/apply.js';
import { quote } from './patch/problems.js';
import { contraryEvidence } from './patch/user-claims.js';

export interface Promotion {
  observationId: string;
  /** Without it, the evidence that the observation already cites is tried. */
  evidenceId?: string;
  /** What the observation adds to the map. It applies only if the promotion is accepted. */
  patch?: unknown;
  /** The user promotes it although its checks failed or are out of date. It is then shown as their word. */
  overrule?: boolean;
}

export interface PromotionResult {
  accepted: boolean;
  reasons: string[];
  /** The checks that speak against it, if only they stand in the way. The user may overrule them. */
  evidence?: Evidence[];
  state: State;
  reanchor: string[];
}

function evidenceReasons(
  state: State,
  observation: Observation,
  { evidenceId }: Promotion,
  { origin, shown }: PatchOptions,
): string[] {
  // The user's word is enough, but evidence that they name must be the harness's.
  const named = shown?.recent_evidence?.find(({ id }) => id === evidenceId);
  if (origin !== 'model' && (evidenceId === undefined || named?.origin === 'harness')) return [];
  const cited = evidenceId === undefined ? (observation.evidence_ids ?? []) : [evidenceId];
  const passing = passingChecks(shown);
  if (passing.some(({ id }) => cited.includes(id))) return [];
  if (cited.length === 0) return ['The observation cites no evidence. Run a check, and give its id as evidenceId.'];
  return cited.map((id) =>
    whyNotPassing(
      id,
      (shown ?? state).recent_evidence?.find((found) => found.id === id),
    ),
  );
}

/** Promotes a pending observation and applies its patch, both or neither. */
export function promote(state: State, promotion: Promotion, options: PatchOptions): PromotionResult {
  const refuse = (reasons: string[]): PromotionResult => ({ accepted: false, reasons, state, reanchor: [] });
  const { observationId: id, evidenceId, patch } = promotion;
  const observation = state.observations?.find((found) => found.id === id);
  if (!observation) return refuse([`Observation ${quote(id)} does not exist. Add it with an update first.`]);
  const reasons = evidenceReasons(state, observation, promotion, options);
  if (observation.status !== 'pending') reasons.unshift(`Observation ${quote(id)} is already ${observation.status}.`);
  if (reasons.length > 0) return refuse(reasons);

  const evidence_ids = [...(observation.evidence_ids ?? []), ...(evidenceId === undefined ? [] : [evidenceId])];
  const evidence =
    options.origin === 'model' || promotion.overrule ? [] : contraryEvidence(options.shown, evidence_ids);
  if (evidence.length > 0) return { ...refuse(evidence.map((found) => whyNotPassing(found.id, found))), evidence };
  try {
    const patched = patch === null || isEmpty(patch) ? { state, reanchor: [] } : applyPatch(state, patch, options);
    const promoted = applyPatch(
      patched.state,
      { observations: [{ id, status: 'promoted', evidence_ids }] },
      { ...options, overrule: true },
    );
    return { accepted: true, reasons: [], state: promoted.state, reanchor: patched.reanchor };
  } catch (error) {
    if (error instanceof EpiphanyError) return refuse([error.message]);
    throw error;
  }
}
