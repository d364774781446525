<Tuning>
  <!-- Pepe's top speed in km/h, from no breath left (0) to fully rested (1).

       Each number in Input goes with the number in the same place in Output: at stamina 0.4 he can do 12 km/h.
       Change a number and save. The running game takes it at once, and tells you if something is wrong.
       A double click runs at this speed, and a single click walks at a share of it (see movement.xml).

       To round off the corners, add Interpolation="smooth". -->
  <Curve Name="Max speed per stamina" Input="0 0.4 0.7 0.8 1" Output="10 12 18 25 30" InputUnit="stamina" OutputUnit="km/h" />

  <!-- Without his satchel, on the summit and in the parlour. These come before the "Thin air" entries of thin-air.xml.
       No trial is run like this, so they are free to play with. -->

  <!-- With the satchel on, up there, his top speed goes from 9 to 19. -->
  <Curve Name="Light: Max speed per stamina" Input="0 0.4 0.7 1" Output="13 15 19 26" InputUnit="stamina" OutputUnit="km/h" />
  <!-- Half of what the thin air takes from a loaded man. The last slope multiplies it, and tires him even at a walk. -->
  <Parameter Name="Light: Stamina lost per second running" Value="0.17" Unit="a second" />
  <!-- The last slope rises about 0.8 along its path. The first curve slows him there, and the second takes his breath.
       He should walk up it in about five seconds, and arrive puffing. -->
  <Curve Name="Light: Speed share per slope" Input="-0.8 0 0.8" Output="1.1 1 0.28" InputUnit="rise" OutputUnit="share" />
  <Curve Name="Light: Stamina drain share per slope" Input="-0.8 0 0.8" Output="0.5 1 2.2" InputUnit="rise" OutputUnit="share" />
</Tuning>
