import { useEffect, useEffectEvent } from 'react';
import { useLocation } from 'wouter';
import type { Project } from '../../../client';
import { write } from '../../api/client';
import { useAction } from '../../api/use-action';
import { BoardContext, useBoardOf } from '../../board/board-context';
import { BoardView } from '../../board/board-view';
import { type Listing, useListing } from '../../board/listing';
import { openOverPage, TaskOverlay, useTaskOverPage } from '../../board/task-overlay';
import { toastFailure } from '../../live/toast-failure';
import { useWorkspace } from '../../live/workspace';
import { placeHref } from '../../shell/addresses';
import { Button } from '../../ui/button';
import { counted } from '../../ui/counted';
import { toast } from '../../ui/toasts';
import TaskList from '../list/task-list';
import { fromTaskFilter, type TaskFilter, toTaskFilter } from '../task-filter';
import { SaveView } from './save-view';
import { displayOf, UPDATE_VIEW, type View } from './saved-views';
import { mayChange, ViewActions } from './view-actions';

function AsBoard({ project, ...shown }: Parameters<typeof BoardView>[0] & { project: Project }) {
  return (
    <BoardContext value={useBoardOf(project, openOverPage)}>
      <BoardView {...shown} />
    </BoardContext>
  );
}

/** Changes are tried out in the address, and reach the view only when they are saved. */
export function OpenView({ view, project }: { view: View; project?: Project }) {
  const workspace = useWorkspace();
  const guildId = workspace.guild.id;
  const [, navigate] = useLocation();
  const open = useTaskOverPage();
  const saving = useAction();
  const { filter, others } = fromTaskFilter(view.filter as TaskFilter);
  const saved: Listing = {
    ...filter,
    layout: view.layout,
    group: view.groupBy,
    order: view.orderBy,
    direction: view.direction,
  };
  const { listing, change, isChanged, isInAddress } = useListing(saved);

  // Once the view says the same as the address, the address must not hold on to it against others' later changes.
  const settle = useEffectEvent(() => change({}));
  useEffect(() => void (isInAddress && !isChanged && settle()), [isInAddress, isChanged]);

  async function save() {
    const input = { filter: toTaskFilter(listing, workspace, others), ...displayOf(listing) };
    await write(UPDATE_VIEW, { guildId, id: view.id, input }).then(
      () => toast('The view is saved.'),
      toastFailure,
    );
  }

  const actions = (
    <>
      {others.length > 0 && (
        <span className="chip" title={`Saved through the API: ${JSON.stringify(others)}`}>
          +{counted(others.length, 'condition')}
        </span>
      )}
      {isChanged && (
        <Button look="quiet" onClick={() => change(saved)}>
          Reset
        </Button>
      )}
      {isChanged && mayChange(view, workspace) && (
        <Button look="primary" busy={saving.busy} onClick={() => saving.run(save)}>
          {view.shared ? 'Save for all' : 'Save'}
        </Button>
      )}
      <SaveView {...{ listing, project }} scope={others} />
      <ViewActions view={view} onDeleted={() => navigate(placeHref(guildId, 'views'), { replace: true })} />
    </>
  );
  // A board is one project's, and knows only the toolbar's conditions.
  const canBeBoard = project && others.length === 0;
  const shown = { listing, change, actions, openId: open?.id };
  return (
    <>
      {canBeBoard && listing.layout === 'BOARD' ? (
        <AsBoard project={project} {...shown} />
      ) : (
        <TaskList project={project} scope={others} {...shown} />
      )}
      <TaskOverlay open={open} />
    </>
  );
}
