import { graphql, mutation, query } from '../graphql';
import { PROJECT, route, RouteTable } from '../route';

const MILESTONES = `${PROJECT}/milestones`;
const MILESTONE = `${MILESTONES}/{milestoneId}`;

const example = { body: { name: 'Public beta', due_date: '2027-06-30' } };

const Milestone = graphql(`
  fragment Milestone on Milestone {
    id
    projectId
    name
    dueDate
    taskCount
    doneCount
  }
`);

export const milestoneRoutes = new RouteTable('Milestones', [
  route.get(MILESTONES, 'List milestones', {
    permission: 'VIEW_TASKS',
    cached: true,
    document: query('guild.project.milestones', Milestone),
  }),
  route.post(MILESTONES, 'Create a milestone', {
    status: 201,
    permission: 'MANAGE_MILESTONES',
    example,
    document: mutation('milestoneCreate', Milestone),
  }),
  route.get(MILESTONE, 'Get a milestone', {
    permission: 'VIEW_TASKS',
    cached: true,
    document: query('guild.project.milestone', Milestone),
  }),
  route.put(MILESTONE, 'Update a milestone', {
    permission: 'MANAGE_MILESTONES',
    example,
    document: mutation('milestoneUpdate', Milestone),
    required: ['name', 'due_date'],
  }),
  route.delete(MILESTONE, 'Delete a milestone', {
    permission: 'MANAGE_MILESTONES',
    document: mutation('milestoneDelete'),
  }),
]);
