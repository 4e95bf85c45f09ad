import masters from '../rungs/masters/index.ts';

export default { ...masters, name: 'Champion' };
