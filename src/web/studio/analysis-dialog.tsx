import { count } from '../../terminal/wording.ts';
import { type AnalysisProps, AnalysisView } from '../ui/analysis-view.tsx';
import { Dialog } from '../ui/dialog.tsx';

export function AnalysisDialog({ onClose, ...props }: AnalysisProps & { onClose(): void }) {
  return (
    <Dialog title={`Analysis of ${count(props.analysis.games, 'game')}`} onClose={onClose}>
      <AnalysisView {...props} />
    </Dialog>
  );
}
