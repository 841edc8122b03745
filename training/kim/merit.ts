/** What fitting and the grid search maximise. Accuracy alone would give up the rarer types altogether. */
export const merit = ({ accuracy, macroF1 }: { accuracy: number; macroF1: number }): number => accuracy + macroF1;
