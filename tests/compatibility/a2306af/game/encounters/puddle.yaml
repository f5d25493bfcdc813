# Far easier than it says, so that balance has a finding.
{name: Puddle, copies: 0, rating: deadly, goals: {Outlast: 1}, actions: [{name: Splash, cost: 1, drain: 1}]}
