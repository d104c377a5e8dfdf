"""The types of what RSpec's helpers and FactoryBot's factories give."""


def test_a_method_through_factories_and_lets(project):
    project("""
        #- app/models/story.rb
        class Story
          def «def»publish; end
        end
        class Note
          def publish; end
        end
        #- spec/factories.rb
        FactoryBot.define do
          factory :story
          factory :draft, parent: :story
          factory :memo, class: "Note"
        end
        #- spec/story_spec.rb
        describe Story do
          let(:draft) { create(:draft) }
          subject { described_class.new }
          it "publishes" do
            draft.«typed»publish
            subject.«typed»publish
            FactoryBot.create_list(:story, 2).first.«typed»publish
            build(:memo).«none»publish
            build(:other).«name-only»publish
          end
        end
    """).assert_references()
