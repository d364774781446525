<Tuning>
  <!-- How the hero moves. Change a number and save, and the running game takes it; or press F1 there, and drag.
       Stamina runs from 0 (spent) to 1 (fresh). A Parameter is one number, and a Curve is a line through points. -->

  <!-- Her top speed, which a double click runs at. Each number in Input goes with the one in the same place in Output:
       at stamina 0.5 she can do 16 km/h. Try 40 in place of 22. -->
  <Curve Name="Max speed per stamina" Input="0 0.5 1" Output="10 16 22" InputUnit="stamina" OutputUnit="km/h" />

  <!-- The clock of the race in levels/puzzles.ron. It should be too short to walk, and leave a runner time to aim.
       After a save, the game tells you if the race can no longer be won. -->
  <Parameter Name="Seconds a sparkler burns" Value="4.6" Unit="s" />

  <!-- The rest can stay as it is until you are curious. Other characters move by these numbers too. -->

  <!-- The share of her top speed that she walks at: 0.5 is half. It is higher when she is spent, so that walking never drags. -->
  <Curve Name="Walking share of max speed per stamina" Input="0 1" Output="0.7 0.4" InputUnit="stamina" OutputUnit="share" />

  <!-- At 0.15, a full breath lasts 1 / 0.15, or nearly 7 seconds. -->
  <Parameter Name="Stamina lost per second running" Value="0.15" Unit="a second" />
  <!-- How fast it comes back. While a cutscene plays, it stays as it is. -->
  <Parameter Name="Stamina regained per second walking" Value="0.08" Unit="a second" />
  <Parameter Name="Stamina regained per second standing" Value="0.3" Unit="a second" />

  <!-- Metres a second gained each second. Higher is snappier; at 5 she sets off like a barge. -->
  <Parameter Name="Acceleration" Value="28" Unit="m/s²" />
  <!-- Metres a second lost each second when a single click interrupts a run. -->
  <Parameter Name="Easing off from a run to a walk" Value="9" Unit="m/s²" />
  <!-- The share of her speed that braking takes in a second: 0.999 is a crisp stop, 0.6 is a nine-metre skid.
       She always starts braking in time to stop on the point clicked. -->
  <Parameter Name="Speed lost per second when stopping" Value="0.999" Unit="share" />
  <!-- Braking ends at this speed, so that she does not creep up on the spot for ever. -->
  <Parameter Name="Speed of the last step" Value="3" Unit="km/h" />

  <!-- The ground that two steps cover. If her feet seem to slide forwards, make it shorter. -->
  <Parameter Name="Walking stride length" Value="1.1" Unit="m" />
  <Parameter Name="Running stride length" Value="2.3" Unit="m" />
  <!-- Her legs go no faster than this, however fast she goes. -->
  <Parameter Name="Most strides per second" Value="3.8" Unit="a second" />
  <!-- She does not turn to face along a part of her path that is shorter than this. -->
  <Parameter Name="Shortest stretch worth turning for" Value="0.2" Unit="m" />

  <!-- On a slope (see a room's geometry.ron). The input is the rise along the way she is going: 0.2 is one in five, and
       negative is downhill. Her speed is multiplied by the first, and a runner's drain by the second.
       What that adds to a runner's drain is taken from a walker too, so past about 1.5 even walking tires her. -->
  <Curve Name="Speed share per slope" Input="-0.5 0 0.2 0.6" Output="1.25 1 0.75 0.5" InputUnit="rise" OutputUnit="share" />
  <Curve Name="Stamina drain share per slope" Input="-0.5 0 0.2 0.6" Output="0.5 1 2 3" InputUnit="rise" OutputUnit="share" />

  <!-- For other characters: how long a stroller stays at each spot, and how near a follower comes. -->
  <Parameter Name="Seconds paused at each stop of a stroll" Value="4" Unit="s" />
  <Parameter Name="Distance a follower keeps" Value="1.4" Unit="m" />

  <!-- The size of a metre at the front of a room. Further back, the room's own scale shrinks it. -->
  <Parameter Name="Pixels per metre" Value="75" Unit="px" />
</Tuning>
