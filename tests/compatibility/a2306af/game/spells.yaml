{name: Kindle, text: Lights tinder., level: 1, weight: 0.5, range: Touch, school: Fire, ritual: yes, taught by: Ila}
