<Tuning>
  <!-- Pepe's top speed in km/h, from no breath left (0) to fully rested (1).

       Each number in Input goes with the number in the same place in Output: at stamina 0.4 he can do 12 km/h.
       Change a number and save. The running game takes it at once, and tells you if something is wrong.
       A double click runs at this speed, and a single click walks at a share of it (see movement.xml).

       To round off the corners, add Interpolation="smooth". -->
  <Curve Name="Max speed per stamina" Input="0 0.4 0.7 0.8 1" Output="10 12 18 25 30" InputUnit="stamina" OutputUnit="km/h" />
</Tuning>
