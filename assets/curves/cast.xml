<Tuning>
  <!-- How the others move. Each needs a top speed, under the name that "curves" gives them in levels/game.ron.
       Any number of movement.xml can be given the same way, with the name and a colon before it. -->

  <!-- She is never hurried, and takes small, correct steps. -->
  <Curve Name="Remedios: Max speed per stamina" Input="0 1" Output="8 13" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Remedios: Walking stride length" Value="0.8" Unit="m" />

  <!-- Half asleep, except when there is a door to lock. -->
  <Curve Name="Bruna: Max speed per stamina" Input="0 1" Output="9 16" InputUnit="stamina" OutputUnit="km/h" />

  <!-- He thinks about each step. -->
  <Curve Name="Nico: Max speed per stamina" Input="0 1" Output="8 14" InputUnit="stamina" OutputUnit="km/h" />

  <!-- In theory. -->
  <Curve Name="Ulises: Max speed per stamina" Input="0 1" Output="4 7" InputUnit="stamina" OutputUnit="km/h" />

  <!-- An athlete, and wants it known. -->
  <Curve Name="Soplo: Max speed per stamina" Input="0 1" Output="20 26" InputUnit="stamina" OutputUnit="km/h" />
</Tuning>
