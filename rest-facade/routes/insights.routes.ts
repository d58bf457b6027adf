import { graphql, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const Durations = graphql(`
  fragment Durations on Durations {
    count
    medianHours
    p85Hours
  }
`);

const Insights = graphql(
  `
    fragment Insights on Insights {
      days {
        date
        todo
        inProgress
        done
        created
        completed
        openEffort
      }
      cycleTime {
        ...Durations
      }
      leadTime {
        ...Durations
      }
    }
  `,
  [Durations],
);

export const insightRoutes = new RouteTable('Insights', [
  route.get(`${GUILD}/insights`, 'Get figures for each day', {
    cached: true,
    example: { query: { from: '2027-01-01', to: '2027-01-31' } },
    document: query('guild.insights', Insights),
    query: ['projectIds', 'milestoneId'],
    repeats: true,
    names: { projectIds: 'project_id' },
  }),
]);
