# Mudlark
- {name: First on the Sand, class: Mudlark, text: You were up before the birds., effects: {extra_dice: 2, when: opening}}
- {name: Slippery, class: Mudlark, text: There is no part of you that is not mud., effects: [{attuned: Earth}, {extra_successes: 1, per: Earth}], uses: 2}
- {name: Bucket Luck, class: Mudlark, text: "Rummage in your bucket and name a small, worthless object. It is there.", effects: [{add_to_pool: 1}, {reroll: 1, when: resonance}], uses: 1}
- {name: Undermine, class: Mudlark, season: 2, text: It was standing on something a moment ago., effects: {extra_successes: 2, per: Earth, goal: Break}}
- {name: Firm Ground, class: Mudlark, season: 2, text: Tread where I tread., effects: {unblock: all, target: party}, uses: 2}
- {name: Twice as Quick, class: Mudlark, season: 2, text: You will feel it tomorrow., effects: {extra_actions: 1}, uses: 1, cost: {health: 1}}
- {name: The Very Thing, class: Mudlark, season: 3, text: You picked it up miles back and only now see why., effects: {add_to_pool: 4}, uses: 1}
- {name: Gone to Ground, class: Mudlark, season: 3, text: There is a hole where you were., effects: {cheaper_defence: free}, uses: 1}
- {name: The Sand Remembers, class: Mudlark, season: 3, text: "Lay your cheek on any footprint, and see the next hour of its maker's day.", effects: {extra_successes: 1, skill: Tracking}, uses: 3}

# Clerk
- {name: Read the Entry, class: Clerk, text: "Item, owner, date of loss. It turns to listen.", effects: {extra_successes: 1, goal: Soothe}, uses: 2}
- {name: Point of Order, class: Clerk, text: It is surprising what will wait while you find your spectacles., effects: [{cheaper_defence: 1, target: party}, {nudge: 1}], uses: 1}
- {name: Small Print, class: Clerk, text: Your spells have exemptions and so have you., effects: [{cheaper_spell: 1}, {spare: 1}], uses: 2}
- {name: In Triplicate, class: Clerk, season: 2, text: You had a copy all along. It was a tree once., effects: [{attuned: Wood}, {extra_successes: 1, per: Wood}], uses: 3}
- {name: Precedent, class: Clerk, season: 2, text: This happened five Ebbs ago and there was a report., effects: {extra_dice: 1, when: opening, target: party}}
- {name: Sick Note, class: Clerk, season: 2, text: The bearer is excused from bleeding., effects: {heal: 2, cure: any, target: ally}, uses: 1}
- {name: Closed Account, class: Clerk, season: 3, text: You write the ending down first., effects: {free_advances: 1}, uses: 1, cost: {magic: 3, action: true}}
- {name: Act of Office, class: Clerk, season: 3, text: "Declare any place a branch of the Office until dawn. Its three rules bind all who enter.", effects: {take_turns: 1}, uses: 1}
- {name: Errata, class: Clerk, season: 3, text: For “struck” read “missed”., effects: {prevent_damage: 3, target: party}, uses: 1}

# Diver
- {name: Brass Hat, class: Diver, text: It rings. You wait for it to stop., effects: [{prevent_damage: 1}, {spare: 1}], uses: 2}
- {name: Lead Boots, class: Diver, text: Nothing moves you that you have not agreed to., effects: {unblock: all, calm: Fear}}
- {name: Old Acquaintance, class: Diver, text: "Meeting a want, ask the GM where it lay and what lay next to it.", effects: [{attuned: Water}, {extra_successes: 1, per: Water, against: want}]}
- {name: Get Behind Me, class: Diver, season: 2, text: There is room for three., effects: {take_hit: true, prevent_damage: 2}, uses: 2}
- {name: Long Breath, class: Diver, season: 2, text: You can do without air for as long as a friend keeps counting., effects: {extra_successes: 2, per: Water, goal: Outlast}}
- {name: Dead Lift, class: Diver, season: 2, text: Something in the suit goes ping., effects: {extra_successes: 3, goal: Break}, uses: 1, cost: {health: 1}}
- {name: Forty Fathoms, class: Diver, season: 3, text: You let it feel the weight that you are used to., effects: {lower_difficulty: 3}, uses: 1}
- {name: Empty Suit, class: Diver, season: 3, text: It goes on a little way without you., effects: {add_to_pool: 5, when: down}}
- {name: Bring Them Up, class: Diver, season: 3, text: You have never yet come back without whoever you went for., effects: {revive: 3}, uses: 1}

# Keener
- {name: There Now, class: Keener, text: Two words and twenty years of practice., effects: {calm: any, target: ally}, uses: 2}
- {name: Good Cry, class: Keener, text: You lend someone your handkerchief and your shoulder., effects: {restore_magic: 2, stir: Love, target: ally}, uses: 1}
- {name: Professional Interest, class: Keener, text: "Look at anyone, and ask the GM whom they are mourning. The answer is true.", effects: {wider: 1, feeling: Grief}}
- {name: Take It On, class: Keener, season: 2, text: You feel it so that they need not., effects: {cheaper_defence: 3, target: ally}, uses: 1}
- {name: The High Note, class: Keener, season: 2, text: Glass and composure both go., effects: {extra_successes: 2, feeling: [Grief, Love, Anger]}, uses: 2}
- {name: Wake, class: Keener, season: 2, text: Somebody tells a funny story about the deceased., effects: {heal: 1, stir: Joy, target: party}, uses: 1}
- {name: Last Verse, class: Keener, season: 3, text: Everything knows when a song is ending., effects: {extra_successes: 1, per: advance made}, uses: 1}
- {name: In Their Voice, class: Keener, season: 3, text: You say one sentence as someone dead would have said it., effects: {lower_difficulty: 3, goal: Soothe}, uses: 1}
- {name: Not Yet, class: Keener, season: 3, text: You refuse to sing for a friend. It would be premature., effects: {prevent_damage: 4, target: ally}, uses: 1}

# Lamplighter
- {name: Carry the Flame, class: Lamplighter, text: There is always a spark left in your sleeve., effects: [{attuned: Fire}, {extra_successes: 1, per: Fire}], uses: 2}
- {name: This Way, class: Lamplighter, text: People do better with something to walk toward., effects: {stir: Hope, target: ally}, uses: 2}
- {name: Night Watch, class: Lamplighter, text: "You need no sleep. On a night on the sand, do two things to dry out instead of one."}
- {name: Rocks Ahead, class: Lamplighter, season: 2, text: One long flash., effects: {cheaper_defence: 2, target: party}, uses: 1}
- {name: Warm Your Hands, class: Lamplighter, season: 2, text: There is room round the bucket., effects: {heal: 1, per: Fire, when: contribute, target: ally}}
- {name: Two Hundred Stairs, class: Lamplighter, season: 2, text: Your legs do not know that other people get tired., effects: {extra_successes: 1, from_round: 3}}
- {name: Leading Lights, class: Lamplighter, season: 3, text: Line up on me and come straight in., effects: {extra_dice: 1, target: party, lasts: round}, uses: 1}
- {name: False Dawn, class: Lamplighter, season: 3, text: For a minute it is morning and whatever ends at morning ends., effects: {free_advances: 1, goal: Outlast}, uses: 1, cost: {magic: 2}}
- {name: Never Out, class: Lamplighter, season: 3, text: The worse the night the better it shows., effects: {extra_successes: 2, health_at_most: 6}}

# Tinker
- {name: Weak Rivet, class: Tinker, text: Everything has one., effects: [{attuned: Metal}, {extra_successes: 1, per: Metal}], uses: 2}
- {name: Good as New, class: Tinker, text: "The item gains a habit, which its owner describes.", effects: {mend: 1, target: ally}, uses: 1}
- {name: Lash-Up, class: Tinker, text: It only has to work once., effects: [{reroll: 3}, {reroll: 2, when: resonance}], uses: 1}
- {name: Spare Part, class: Tinker, season: 2, text: You took it off the thing earlier while nobody was looking., effects: {add_to_pool: 1, drain_challenge: 4}, uses: 1}
- {name: Trade Talk, class: Tinker, season: 2, text: You ask it who did that soldering and click your tongue., effects: {extra_successes: 1, against: want}, uses: 3}
- {name: Hot Dinner, class: Tinker, season: 2, text: The pot has been on the whole time., effects: {heal: 2, target: ally}, uses: 2}
- {name: Contraption, class: Tinker, season: 3, text: It has your shoulders and a mangle for a head., effects: {extra_actions: 1, lasts: 2 rounds}, uses: 1, cost: {magic: 2}}
- {name: Better Than New, class: Tinker, season: 3, text: "You show a thing what else it could be. It may choose a new home, and so may its owner.", effects: {lower_difficulty: 2, against: want}, uses: 2}
- {name: Guaranteed, class: Tinker, season: 3, text: Your work does not break while you are watching., effects: {cheaper_defence: half, mend: 1, target: party}, uses: 2}
