! The solver of schemas/golden/README.md.
program cart_solver
  use, intrinsic :: iso_c_binding
  use cosim
  implicit none
  character(*), parameter :: settings_schema = '{"type": "object", "properties": {&
    &"mass": {"type": "number", "x-unit": "kg", "exclusiveMinimum": 0},&
    &"start": {"type": "array", "items": {"type": "number"}, "x-unit": "m", "default": [0, 0, 1]},&
    &"label": {"type": "string", "default": "cart"},&
    &"laps": {"type": "integer", "default": -1},&
    &"loud": {"type": "boolean", "default": false},&
    &"route": {"x-file": true},&
    &"cargo": {"type": "object", "additionalProperties": {"type": "number", "x-unit": "kg"}}&
    &}, "required": ["mass"]}'
  character(*), parameter :: coupling_schema = '{"type": "object", "properties": {&
    &"drag": {"type": "number", "x-unit": "N*s/m", "default": 0.25}}}'
  type(c_ptr) :: solver
  type(cosim_context), pointer :: context
  type(cosim_coupled_body), pointer :: coupled(:)
  type(cosim_body), pointer :: cart
  real(c_double), pointer :: push(:), gain, laps_output, survey(:)
  real(c_double), allocatable :: trail(:)
  real(c_double) :: mass
  integer(c_int64_t) :: laps = 0
  integer :: status

  allocate (trail(0))
  solver = cosim_open("cart 1.0", settings_schema, coupling_schema)
  context => cosim_get_context(solver)
  do
    select case (cosim_next(solver))
    case (COSIM_ON_CLOSE)
      exit
    case (COSIM_ON_DECLARE)
      call declare
    case (COSIM_ON_CHECK)
      call check
    case (COSIM_ON_INITIALISE)
      call cosim_progress(solver, "lining up", 0.5d0)
      cart%marker%position = cosim_numbers(context%settings, "start", 3)
    case (COSIM_ON_STEP)
      call step(context%window)
    case (COSIM_ON_FRAME)
      call cosim_set_field(solver, "trail", trail, size(trail)/3)
    case (COSIM_ON_SAVE)
      call cosim_save(solver, "laps", COSIM_INT64, laps)
      call cosim_save(solver, "trail", COSIM_FLOAT64, trail)
    case (COSIM_ON_RESTORE)
      deallocate (trail)
      allocate (trail(cosim_saved_count(solver, "trail")))
      call cosim_restore(solver, "laps", COSIM_INT64, laps)
      call cosim_restore(solver, "trail", COSIM_FLOAT64, trail)
    end select
  end do
  status = cosim_close(solver)
  stop status, quiet=.true.

contains

  subroutine declare
    real(c_double), target :: vertices(9) = [0, 0, 0, 1, 0, 0, 0, 2, 0]
    integer(c_int32_t), target :: triangles(3) = [0, 1, 2]
    type(cosim_shape) :: shapes(2)
    character(:), allocatable :: name
    integer :: n
    coupled => cosim_coupled(context)
    mass = cosim_number(context%settings, "mass")
    do n = 1, cosim_count(context%settings, "cargo")
      name = cosim_key(context%settings, "cargo", n)
      mass = mass + cosim_number(context%settings, "cargo."//name)
      call cosim_event(solver, COSIM_NOTE, "note", name)
    end do
    if (mass > 1000) call cosim_refuse(solver, "mass", "the track bears 1000 kg. Use less.")
    if (cosim_has(context%settings, "route")) &
      call cosim_event(solver, COSIM_NOTE, "note", cosim_file(context%settings, "route"))
    shapes(1) = cosim_shape(COSIM_BOX, size=[2d0, 1d0, 0.5d0])
    shapes(2) = cosim_shape(COSIM_MESH, vertices=c_loc(vertices), triangles=c_loc(triangles), &
                            vertex_count=3, triangle_count=1)
    push => cosim_add_input(solver, "push", "N", 3, [0d0, 0d0, 0d0])
    gain => cosim_add_input(solver, "gain", "")
    laps_output => cosim_add_output(solver, "laps", "")
    survey => cosim_add_output(solver, "survey", "m", 2, mean=.true.)
    cart => cosim_add_body(solver, "cart", shapes, [0d0, 0d0, -0.25d0])
    call cosim_add_scenery(solver, "floor", [cosim_shape(COSIM_PLANE, position=[0, 0, -1])])
    call cosim_add_field(solver, "trail", "m", 3, COSIM_FLOAT64, "polyline")
    call cosim_add_message_input(solver, "orders")
    call cosim_add_message_output(solver, "echo")
    call cosim_allow_saving(solver, 2)
  end subroutine

  subroutine check
    type(cosim_shape), pointer :: shapes(:)
    real(c_double), pointer :: vertices(:, :)
    integer(c_int32_t), pointer :: triangles(:, :)
    integer :: n, k
    do n = 1, size(coupled)
      shapes => cosim_shapes(coupled(n))
      survey(1) = survey(1) + coupled(n)%origin_in_marker(3) + sum(shapes%size(1))
      do k = 1, size(shapes)
        if (shapes(k)%type /= COSIM_MESH) cycle
        call c_f_pointer(shapes(k)%vertices, vertices, [3_c_size_t, shapes(k)%vertex_count])
        call c_f_pointer(shapes(k)%triangles, triangles, [3_c_size_t, shapes(k)%triangle_count])
        survey(2) = survey(2) + sum(vertices(2, triangles(3, :) + 1))
      end do
    end do
  end subroutine

  subroutine step(h)
    real(c_double), intent(in) :: h
    real(c_double) :: a(3), time
    character(:), allocatable :: port, data
    integer :: n
    a = (gain*push + cart%load%force)/mass + context%gravity
    cart%marker%position = cart%marker%position + cart%marker%velocity*h + a*h*h/2
    cart%marker%velocity = cart%marker%velocity + a*h
    do n = 1, size(coupled)
      coupled(n)%wrench%force = -cosim_number(coupled(n)%settings, "drag")*coupled(n)%marker%velocity
    end do
    do while (cosim_receive(solver, port, time, data))
      if (port == "orders") call cosim_send(solver, "echo", context%time + h, data)
    end do
    trail = [trail, cart%marker%position]
    laps = laps + 1
    laps_output = real(laps, c_double)
    if (laps /= cosim_integer(context%settings, "laps")) return
    call cosim_finish(solver)
    if (cosim_boolean(context%settings, "loud")) &
      call cosim_event(solver, COSIM_WARNING, "last_lap", "The cart stops here.", &
                       cosim_string(context%settings, "label"), context%time + h/2)
  end subroutine
end program
