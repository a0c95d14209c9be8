commands:
  - name: audit
    description: Have two agents look at the same thing
    value: the dependencies

agents:
  - id: security
    user_prompt: Find the security risks in {{event.value}}.
    subscribe: [audit]
  - id: licences
    user_prompt: List the licences that apply to {{event.value}}.
    subscribe: [audit]
