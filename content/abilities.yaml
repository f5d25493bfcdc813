# Mudlark
- {name: First on the Sand, class: Mudlark, text: You were up before the birds., effects: {extra_dice: 2, when: opening}}
- {name: Slippery, class: Mudlark, text: There is no part of you that is not mud., effects: {cheaper_defence: 1}, uses: 2}
- {name: Bucket Luck, class: Mudlark, text: "Once a scene, rummage in your bucket and name a small, worthless object. It is there.", effects: {add_to_pool: 1}, uses: 1}
- {name: Undermine, class: Mudlark, season: 2, text: It was standing on something a moment ago., effects: {lower_difficulty: 2, goal: Break}, uses: 1}
- {name: Firm Ground, class: Mudlark, season: 2, text: Tread where I tread., effects: {unblock: all, target: party}, uses: 2}
- {name: Twice as Quick, class: Mudlark, season: 2, text: You will feel it tomorrow., effects: {extra_actions: 1}, uses: 1, cost: {health: 1}}
- {name: The Very Thing, class: Mudlark, season: 3, text: You picked it up miles back and only now see why., effects: {add_to_pool: 4}, uses: 1}
- {name: Gone to Ground, class: Mudlark, season: 3, text: There is a hole where you were., effects: {cheaper_defence: free}, uses: 1}
- {name: The Sand Remembers, class: Mudlark, season: 3, text: "Lay your cheek on any footprint, and see the next hour of its maker's day.", effects: {extra_successes: 1, skill: Tracking}, uses: 3}

# Clerk
- {name: Read the Entry, class: Clerk, text: "Item, owner, date of loss. It turns to listen.", effects: {extra_successes: 1, goal: Soothe}, uses: 2}
- {name: Point of Order, class: Clerk, text: It is surprising what will wait while you find your spectacles., effects: {cheaper_defence: 1, target: party}, uses: 1}
- {name: Small Print, class: Clerk, text: Your spells have exemptions., effects: {cheaper_spell: 1}}
- {name: In Triplicate, class: Clerk, season: 2, text: You had a copy all along. Say of what., effects: {add_to_pool: 3}, uses: 1}
- {name: Precedent, class: Clerk, season: 2, text: This happened five Ebbs ago and there was a report., effects: {extra_dice: 1, when: opening, target: party}}
- {name: Sick Note, class: Clerk, season: 2, text: The bearer is excused from bleeding., effects: {heal: 3, target: ally}, uses: 1}
- {name: Closed Account, class: Clerk, season: 3, text: You write the ending down first., effects: {free_advances: 1}, uses: 1, cost: {magic: 2}}
- {name: Act of Office, class: Clerk, season: 3, text: "Declare any place a branch of the Office until dawn. Its three rules bind all who enter.", effects: {cheaper_defence: 1, target: party}, uses: 3}
- {name: Errata, class: Clerk, season: 3, text: For “struck” read “missed”., effects: {prevent_damage: 3, target: party}, uses: 1}
