<Tuning>
  <!-- How Pepe moves, apart from his top speed (pepe.xml). Stamina runs from 0 (spent) to 1 (fresh).
       Other characters use these numbers too, unless cast.xml gives them their own.
       Any Parameter here, but for the size of a metre, may be made a Curve over stamina, under the same name. -->

  <!-- The share of his top speed that he walks at: 0.5 is half. It is higher when he is spent, so that walking never drags. -->
  <Curve Name="Walking share of max speed per stamina" Input="0 1" Output="0.7 0.4" InputUnit="stamina" OutputUnit="share" />

  <!-- At 0.15, a full tank lasts 1 / 0.15, or nearly 7 seconds. -->
  <Parameter Name="Stamina lost per second running" Value="0.15" Unit="a second" />
  <!-- How fast it comes back. While a cutscene plays, it stays as it is. -->
  <Parameter Name="Stamina regained per second walking" Value="0.08" Unit="a second" />
  <Parameter Name="Stamina regained per second standing" Value="0.3" Unit="a second" />

  <!-- Metres a second gained each second. Higher is snappier; at 5 he sets off like a tram. -->
  <Parameter Name="Acceleration" Value="28" Unit="m/s²" />
  <!-- Metres a second lost each second when a single click interrupts a run. -->
  <Parameter Name="Easing off from a run to a walk" Value="9" Unit="m/s²" />
  <!-- The share of his speed that braking takes in a second: 0.999 is a crisp stop, 0.6 is a nine-metre skid.
       He always starts braking in time to stop on the point clicked. -->
  <Parameter Name="Speed lost per second when stopping" Value="0.999" Unit="share" />
  <!-- Braking ends at this speed, so that he does not creep up on the spot for ever. -->
  <Parameter Name="Speed of the last step" Value="3" Unit="km/h" />

  <!-- The ground that two steps cover. If his feet seem to slide forwards, make it shorter. -->
  <Parameter Name="Walking stride length" Value="1.1" Unit="m" />
  <Parameter Name="Running stride length" Value="2.3" Unit="m" />
  <!-- His legs go no faster than this, however fast he goes. -->
  <Parameter Name="Most strides per second" Value="3.8" Unit="a second" />
  <!-- He does not turn to face along a part of his path that is shorter than this. -->
  <Parameter Name="Shortest stretch worth turning for" Value="0.2" Unit="m" />

  <!-- On a slope (see a room's geometry.ron). The input is the rise along the way he is going: 0.2 is one in five, and
       negative is downhill. His speed is multiplied by the first, and a runner's drain by the second.
       What that adds to a runner's drain is taken from a walker too, so past about 1.5 even walking tires him. -->
  <Curve Name="Speed share per slope" Input="-0.5 0 0.2 0.6" Output="1.25 1 0.75 0.5" InputUnit="rise" OutputUnit="share" />
  <Curve Name="Stamina drain share per slope" Input="-0.5 0 0.2 0.6" Output="0.5 1 2 3" InputUnit="rise" OutputUnit="share" />

  <!-- For the others: how long a stroller stays at each spot, and how near a follower comes, or a stroller stops. -->
  <Parameter Name="Seconds paused at each stop of a stroll" Value="4" Unit="s" />
  <Parameter Name="Distance a follower keeps" Value="1.4" Unit="m" />

  <!-- The size of a metre at the front of a room. Further back, the room's own scale shrinks it. -->
  <Parameter Name="Pixels per metre" Value="75" Unit="px" />
</Tuning>
